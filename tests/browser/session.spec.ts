import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { newLane } from '../../ui/src/run/settings/lanes';
import { callOn } from '../support/api';
import type { Turn } from '../support/dialects';
import { FOREVER, inTurn, type ChatRequest } from '../support/model-server';
import { audit } from './audit';
import { expect, test, type Parts } from './fixtures';

test.use({ firstScenario: null });

const TRIP = 'Tokyo to Seoul, 3 May to 6 May 2027, with a hotel. I have $900.';
const LONGER = 'Stay until 7 May.';
const lanes = ['plain', 'agent'].map(newLane);

function book(until: string): Turn {
  const trip = { origin: 'Tokyo', depart: '2027-05-03', fly_home: true, travellers: 1 };
  return {
    call: [
      'book_trip',
      {
        ...trip,
        stops: [{ city: 'Seoul', stay: `until ${until}`, hotel: 'cheapest' }],
        budget: 900,
      },
    ],
  };
}

/** The agent books what is asked. The plain call only says that it has. */
function travelAgent({ tools, messages }: ChatRequest): Turn {
  const last = messages.at(-1);
  if (!tools || last?.role === 'tool') return { text: 'I have booked your trip.' };
  const words = JSON.stringify(last?.content);
  if (words.includes(TRIP)) return book('2027-05-06');
  return words.includes(LONGER) ? book('2027-05-07') : { text: 'What would you like to do?' };
}

const turnsOf = (page: Page) => page.getByRole('list', { name: 'Turns' }).getByRole('button');
const resultOf = (ui: Parts) =>
  ui.lane('Agent').getByRole('group', { name: 'Result', exact: true });

async function send(ui: Parts, text: string) {
  await ui.field('Message').fill(text);
  await ui.untilSaved(() => ui.button('Send to all').click());
}

test('a new user meets the trip, and each line of its result leads to a step', async ({
  page,
  launch,
  ui,
}) => {
  await page.setViewportSize({ width: 1024, height: 700 });
  await launch({ model: 'local:smollm3' });
  await expect(ui.field('Scenario')).toHaveValue('holiday');
  await expect(page.getByText('Recorded example', { exact: true })).toBeVisible();
  await expect(page.getByText('Made-up data', { exact: true })).toBeVisible();
  await expect(ui.field('Message')).toHaveAccessibleDescription(/starts a new, live conversation/);
  await expect(ui.button('Send to all')).toHaveAccessibleDescription(/The first run downloads/);
  for (const part of [ui.button('Send to all'), ui.score('Agent'), ui.slider])
    await expect(part).toBeInViewport({ ratio: 0.99 });
  await audit('the example of a session', resultOf(ui));

  await resultOf(ui).getByRole('listitem').first().getByRole('button').press('Enter');
  await expect(ui.inspector).toContainText('The host ran book_trip');
  await expect(ui.button('Back to the results')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(resultOf(ui)).toContainText('Total');

  await page.setViewportSize({ width: 512, height: 350 });
  expect(await page.locator('html').evaluate((html) => html.scrollWidth)).toBeLessThanOrEqual(512);
});

test('a turn marks what it changed, and the result follows the cursor', async ({
  page,
  context,
  sandbox,
  model,
  launch,
  ui,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  model.script.reply = travelAgent;
  await launch({ lanes });
  await ui.choose('holiday');
  await send(ui, TRIP);
  await expect(ui.lane('Agent')).toContainText('New result');
  await expect(ui.lane('Plain call').getByRole('note')).toContainText('nothing is');

  await send(ui, LONGER);
  await expect(turnsOf(page)).toContainText([TRIP, LONGER]);
  await expect(ui.lane('Agent')).toContainText('2 changes');
  await expect(
    resultOf(ui).getByRole('button', { name: /was 3 nights now 4 nights.*Changed/ }),
  ).toBeVisible();
  await audit('a turn with changes', resultOf(ui));
  await ui.button('Copy as text').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('Seoul');

  await page.keyboard.press('Home');
  await expect(ui.lane('Agent')).toContainText(/No change.*You follow up.*3 nights/s);

  // The flight out was booked in the first turn.
  await resultOf(ui).getByRole('listitem').first().click();
  await expect(ui.field('Turn')).toHaveValue('0');
  await ui.button('Back to the results').click();
  await expect(turnsOf(page).last()).toHaveAttribute('aria-current', 'true');

  await ui.button('Export').click();
  await page.goto(pathToFileURL(await ui.saveExport(sandbox.folder)).href);
  await expect(ui.lane('Agent')).toContainText('2 changes');
  await expect(ui.field('Message')).toHaveCount(0);
  await turnsOf(page).first().click();
  await expect(resultOf(ui)).toContainText('3 nights');
});

test('a surprise, a cancel and a new conversation lose nothing that is typed', async ({
  page,
  model,
  launch,
  ui,
}) => {
  model.script.reply = travelAgent;
  await launch({ lanes });
  await ui.choose('holiday');
  await send(ui, TRIP);
  await ui.field('Message').fill('Not sent\nyet');
  await ui.button('Surprise').click();
  const surprises = page.getByRole('group', { name: 'Surprise' }).getByRole('button');
  await ui.untilSaved(() => surprises.first().click());
  await expect(turnsOf(page).last()).toContainText('Your surprise');
  await expect(ui.lane('Agent')).toContainText(/\d changes?/);
  await expect(ui.field('Message')).toHaveValue('Not sent\nyet');

  model.script.reply = () => ({ text: 'Let me see', holdUntil: FOREVER });
  await ui.field('Message').press('Enter');
  await expect(ui.lane('Agent')).toContainText('Let me see');
  await ui.button('Cancel').click();
  await expect(ui.score('Agent')).toContainText('Cancelled');

  await ui.button('New conversation').click();
  await audit('an empty session', page.getByRole('list', { name: 'Suggestions' }));
  await page.getByRole('list', { name: 'Suggestions' }).getByRole('button').first().click();
  await expect(ui.field('Message')).not.toBeEmpty();
});

test('an aid is a step, unless its lane has it switched off', async ({ model, launch, ui }) => {
  model.script.reply = travelAgent;
  await launch({ lanes: ['agent', 'agent'].map(newLane) });
  await ui.choose('holiday');
  await ui.button('Lanes').click();
  await ui.button('Settings of Agent B').click();
  await ui.dialog.getByRole('checkbox', { name: /^Shows the state/ }).uncheck();
  await ui.field('Worked examples').selectOption('off');
  await ui.button('Save').click();
  await expect(ui.dialog).toHaveCount(0);
  await send(ui, TRIP);
  await send(ui, LONGER);
  await expect(ui.lane('Agent B')).toContainText('examples off');

  await ui.lane('Agent A').getByRole('button', { name: 'See the steps' }).click();
  await expect(ui.lane('Agent A')).toContainText('Host shows the state');
  await expect(ui.lane('Agent B')).not.toContainText('Host shows the state');
});

const BASKET = `
title = "Shopping"
state = "basket"
plain.system = "You keep a shopping list."
agent.system = "You keep a shopping list. Use the tools."
cases = [
  { prompt = "Add tea. How many things is that?", answer = 1, kind = "ordinary" },
  { prompt = "Add tea if I have none, and count.", answer = 1, kind = "unplanned" },
]
`;
const BASKET_TOOLS = `
basket = []

def add(thing: str) -> int:
    """Adds a thing, and gives the number of things."""
    basket.append(thing)
    return len(basket)
`;

test('a scenario of one’s own shows its state, and its trials go by kind of request', async ({
  page,
  sandbox,
  model,
  launch,
  ui,
}) => {
  model.script.agent = inTurn({ call: ['add', { thing: '<b>tea</b>' }] }, { text: 'It is 1.' });
  sandbox.write('basket/tools.py', BASKET_TOOLS);
  const folder = dirname(sandbox.write('basket/scenario.toml', BASKET));
  const scenario = await callOn(await launch({ lanes }))({
    command: 'add_scenario_folder',
    folder,
  });
  await page.reload();
  await ui.choose(scenario);
  await send(ui, 'Add tea. How many things is that?');
  await expect(resultOf(ui)).toContainText('<b>tea</b>');
  await expect(ui.score('Agent')).toContainText('Correct');

  await ui.button('Lanes').click();
  await ui.button('Trials…').click();
  await ui.dialog.getByLabel('Case', { exact: true }).selectOption('all');
  await ui.dialog.getByLabel('Trials a case', { exact: true }).fill('2');
  await ui.button('Start trials').click();
  const kinds = page.getByRole('region', { name: 'Which design for which kind of request' });
  await expect(kinds.getByRole('row', { name: /^Unplanned/ })).toContainText(/0 of 2.*2 of 2/s);
  await audit('trials by kind', kinds);
});
