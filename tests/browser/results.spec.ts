import { newLane } from '../../ui/src/run/settings/lanes';
import { inTurn } from '../support/model-server';
import { expect, test } from './fixtures';

const LANES = { lanes: ['plain', 'agent'].map(newLane) };
const remove = (path: string) => ({ call: ['delete_file', { path }] as [string, object] });

test('a file’s text is readable, and marked as sample data', async ({ launch, model, ui }) => {
  model.script.agent = inTurn({ call: ['read_file', { path: 'cart.py' }] }, { text: 'Seen.' });
  await launch(LANES);
  await ui.choose('fix-bug', 'discount');
  await ui.run();
  const card = ui.steps('Agent').filter({ hasText: 'Tool returns' });
  await expect(card).toContainText(/Sample data.*more line/s);
  await card.click();
  await expect(ui.inspector.locator('pre').first()).toContainText(/\ndef cart_total/);
});

test('decisions are told, and an overruled run has no verdict', async ({ launch, model, ui }) => {
  const done = { text: '{"status": "done", "message": "Tidied."}' };
  model.script.agent = inTurn(remove('build.log'), remove('crash.log'), done);
  await launch(LANES);
  await ui.choose('tidy-files', 'junk');
  await ui.start();
  await expect(ui.current('Agent')).toContainText(/asked to approve.*build\.log/s);
  await expect(ui.lane('Agent').getByRole('img', { name: 'needs approval' })).toBeVisible();
  await ui.button('Allow').click();
  await expect(ui.current('Agent')).toContainText(/asked to approve.*crash\.log/s);
  await ui.button('Deny').click();
  await expect(ui.steps('Agent')).toContainText([
    /You allow the call/,
    /build\.log\s*deleted/,
    /You deny the call/,
    /Tool is not run/,
    /done flag/,
  ]);
  await expect(ui.score('Agent')).toContainText(/No verdict\s*You denied or edited a call/);
});

test('a live result names its service, and is not judged', async ({ web, launch, ui }) => {
  const live = { on: true, search: 'wikipedia', searxng_url: null, contact: null } as const;
  await launch({ lanes: ['program', 'plain'].map(newLane), live });
  await ui.choose('weather', 'chicago');
  await ui.run();
  expect(web.requests).not.toEqual([]);
  await expect(ui.steps('Program').nth(1)).toContainText(/Function returns\s*Live data/);
  await expect(ui.score('Program')).toContainText('Live tools were on');
  await ui.steps('Program').nth(1).click();
  await expect(ui.inspector).toContainText('Live, from National Weather Service');
});
