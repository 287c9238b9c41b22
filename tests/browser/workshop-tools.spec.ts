import { resolve } from 'node:path';
import { callOn } from '../support/api';
import { expect, fill, test } from './workshop';

test('the schema follows the caret and the typing, and outlasts a syntax error', async ({
  page,
  launch,
  ui,
  workshop,
}) => {
  await launch();
  await workshop.create();
  await workshop.show('Tools');
  await expect(workshop.schema).toContainText('wall_area');
  await workshop.textbox('tools.py').getByText('if coats < 1').click();
  await expect(workshop.item('coats')).toContainText(/whole number\s*default 1\s*How many times/);

  await ui.button('Add a tool').click();
  await expect(workshop.caretLine).toContainText('def my_tool(');
  await page.keyboard.press('End');
  for (let left = ') -> str:'.length; left > 0; left--) await page.keyboard.press('ArrowLeft');
  await page.keyboard.type(', sizes: list[int]');
  await expect(workshop.item('sizes')).toContainText(/list of whole number\s*required/);

  await page.keyboard.type(' = [');
  await expect(workshop.tool).toContainText('Out of date');
  await expect(workshop.item('sizes')).toContainText('required');
  await page.keyboard.type(']');
  await expect(workshop.item('sizes')).toContainText('default []');
  await expect(workshop.tool).not.toContainText('Out of date');
  await ui.change('JSON');
  await expect(workshop.schema).toContainText('"type": "array"');
});

test('faults are listed and marked, lead to their lines, and hold back a run', async ({
  page,
  launch,
  ui,
  workshop,
}) => {
  await launch();
  await workshop.create();
  const [toml, python] = [workshop.onDisk('scenario.toml'), workshop.onDisk('tools.py')];
  await workshop.write('tools.py', python.replace('area: float, coats', 'area, coats'));
  await expect(page.locator('.cm-lintRange-error')).toContainText(['def']);
  await workshop.show('Cases');
  await ui.button('tools.py, line 22').click();
  await expect(workshop.caretLine).toContainText('def cans_needed(area, coats');
  await ui.button('Run the comparison').click();
  await expect(ui.alert).toContainText(/The scenario has \d faults?/);
  expect(workshop.onDisk('tools.py')).toContain('area, coats: int');

  await workshop.write('tools.py', python);
  await expect(ui.alert).toBeHidden();
  await workshop.write('scenario.toml', toml.replace('tool = "wall_area"', 'tool = "wal_area"'));
  await expect(workshop.faults).toContainText('Did you mean "wall_area"?');

  await workshop.write('scenario.toml', toml.replace('label = "Cans"', 'label = Cans'));
  await workshop.show('Prompts');
  await ui.button('Go to line 12').click();
  await expect(workshop.caretLine).toHaveText('label = Cans');
});

test('a tool is tried from a form, and marked as needing approval', async ({
  launch,
  ui,
  workshop,
}) => {
  await launch();
  await workshop.create();
  const python = workshop.onDisk('tools.py');
  await workshop.write('tools.py', python.replace('    if coats', '    print("at", area)\n$&'));
  await ui.field('Function').selectOption('cans_needed');
  await ui.button('Try').click();
  await expect(ui.alert).toContainText('“area” is empty');
  await fill(workshop.tool, { area: '41.5', coats: '2' });
  await workshop.textbox('coats').press('Enter');
  await expect(workshop.tried).toContainText(/Result\s*9\s*Printed\s*at 41.5\s*What the model.*9/s);
  await workshop.textbox('coats').fill('-1');
  await ui.button('Try').click();
  await expect(workshop.tried).toContainText(/Error.*coats must be at least 1/s);

  await workshop.tool.getByLabel('Needs approval').check();
  await expect
    .poll(() => workshop.onDisk('scenario.toml'))
    .toContain('needs_approval = ["cans_needed"]');
  await expect(workshop.faults).toContainText('No faults');
});

test('built-in tools are picked by group or singly, and tried', async ({
  launch,
  ui,
  workshop,
}) => {
  await launch();
  await workshop.create();
  await workshop.show('Tools');
  await ui.change('Built-in tools');
  await ui.field('All of money').check();
  await expect.poll(() => workshop.onDisk('scenario.toml')).toContain('tools = ["money"]');
  await workshop.tool.getByLabel('Needs approval').check();
  await ui.field('calculate_total_with_tip').uncheck();
  await ui.field('search_internet').check();
  await expect.poll(() => workshop.onDisk('scenario.toml')).toContain('"search_internet"');
  expect(workshop.onDisk('scenario.toml')).not.toMatch(/money|calculate_total|needs_approval/);

  await ui.button('Show split_bill').click();
  await fill(workshop.tool, { total_amount: '90', num_people: '4' });
  await ui.button('Try').click();
  await expect(workshop.tried).toContainText('22.5');
  await expect(workshop.faults).toContainText('No faults');
});

test('an MCP server’s tool is picked and tried', async ({ launch, ui, workshop }) => {
  const call = callOn(await launch());
  const store = { command: process.execPath, args: [resolve('tests/mcp/server.js')] };
  await call({ command: 'add_mcp_servers', json: JSON.stringify({ mcpServers: { store } }) });
  const [{ name, launch: shown }] = await call({ command: 'mcp_servers' });
  await call({ command: 'agree_to_mcp_server', name, launch: shown });
  await call({ command: 'list_mcp_tools', name });

  await workshop.create();
  await workshop.show('Tools');
  await ui.change('MCP tools');
  await ui.field('lookup').check();
  await expect.poll(() => workshop.onDisk('scenario.toml')).toContain('["store/lookup"]');
  await fill(workshop.tool, { name: 'tea' });
  await ui.button('Try').click();
  await expect(workshop.tried).toContainText(/Result.*12/s);
  await workshop.tried.getByText('The exchange with the server').click();
  await expect(workshop.tried).toContainText('tools/call');
});
