import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Page } from '@playwright/test';
import type { LessonPage, OpenLesson, Spot } from '../../ui/src/api/types';
import { FOREVER } from '../support/model-server';
import { expect, test, type Parts } from './fixtures';

const BUNDLED = readdirSync('assets/lessons')
  .filter((name) => name.endsWith('.toml'))
  .map((name) => readFileSync(join('assets/lessons', name), 'utf8'))
  .map((text) => /^title = "(.*)"/m.exec(text)?.[1] ?? '');

const SMALL_LESSON = `format = 1
title = "Moods"
summary = "One page."
minutes = 1

[runs.mood]
example = "mood"

[[pages]]
phase = "watch"
title = "A reply"
text = "A [[model]] in a [[huff|sulk]] writes <b>this</b>."
show = { run = "mood", step = "1" }

[[terms]]
term = "sulk"
meaning = "A bad mood."
`;

function partsOf(page: Page) {
  const panel = page.getByRole('complementary', { name: 'Lesson' });
  const row = (name: string) => page.getByRole('listitem', { name, exact: true });
  const settled = () => expect(panel).toHaveAttribute('aria-busy', 'false');
  const press = async (name: string | RegExp) => {
    await panel.getByRole('button', { name, exact: true }).click();
    await settled();
  };
  return {
    panel,
    row,
    press,
    settled,
    choices: panel.getByRole('group', { name: 'Choices' }).getByRole('button'),
    reasons: panel.getByRole('list', { name: 'Choices' }).getByRole('listitem'),
    turnTo: (number: number) => press(new RegExp(`^Page ${number}:`)),

    /** From anywhere. Gives the lesson as the engine sent it. */
    async open(title: string, button = 'Start') {
      await page.getByRole('button', { name: 'Lessons', exact: true }).click();
      const answer = page.waitForResponse((response) =>
        /"open_lesson"/.test(response.request().postData() ?? ''),
      );
      await row(title).getByRole('button', { name: button, exact: true }).click();
      const { value } = (await (await answer).json()) as { value: OpenLesson };
      await expect(page.getByRole('slider')).toBeVisible();
      return value;
    },
  };
}

async function expectAt({ at, view, tab }: Spot, page: Page, ui: Parts) {
  await expect(page.getByText(/^(Recorded|Scripted) example$/)).toBeVisible();
  if (view === 'definitions') return expect(ui.button('Skip the vote')).toBeVisible();
  await expect(page.getByRole('radio', { name: view ?? 'cards' })).toBeChecked();
  const chosenTab = page.getByRole('tab', { selected: true });
  if (at.kind !== 'step')
    return expect(chosenTab).toHaveText(at.kind === 'end' ? 'Outcome' : /Prompt|Form/);
  if (tab === 'context') await expect(chosenTab).toHaveText('What the model saw');
  else await expect(chosenTab).not.toHaveText(/JSON|What the model saw/);
  await ui.tab('JSON').click();
  await expect(ui.inspector).toContainText(`"path": "${at.path}"`);
}

async function play(shown: LessonPage<Spot>, page: Page, ui: Parts) {
  const lesson = partsOf(page);
  await expect(lesson.panel.getByRole('heading')).toHaveText(shown.title);
  if (shown.button) await lesson.press(shown.button);
  if (shown.show) await expectAt(shown.show, page, ui);
  if (shown.trials) {
    await page.getByRole('main').locator('svg').getByRole('button').first().click();
    await ui.button('Trial 1').click();
    await expect(page.getByText('Recorded example')).toBeVisible();
    await lesson.press('Back to the trials');
    await expect(page.getByRole('main')).toContainText(/Recorded.*Share correct/s);
  }
  if (shown.phase === 'predict' && shown.show?.at.kind !== 'end')
    await expect(page.getByRole('list', { name: 'Totals' })).toHaveCount(0);
  if (shown.seat) {
    await lesson.press('Be the model');
    await expect(ui.seat).toContainText('tools that you can ask for');
  }
  if (shown.quiz) {
    const { choices } = shown.quiz;
    await lesson.choices.nth(choices.findIndex(({ right }) => right)).click();
    await expect(lesson.panel.getByRole('status')).toHaveText('That is right.');
    await expect(lesson.reasons).toHaveCount(choices.length);
    for (const [index, { see }] of choices.entries()) {
      if (!see) continue;
      await lesson.reasons.nth(index).getByRole('button', { name: 'See the step' }).click();
      await lesson.settled();
      await expectAt(see, page, ui);
    }
  }
  await expect(lesson.panel).not.toContainText('[[');
}

for (const title of BUNDLED) {
  test(`“${title}” plays to its end with no model`, async ({
    page,
    sandbox,
    model,
    launch,
    ui,
  }) => {
    await launch();
    const lesson = partsOf(page);
    const { pages } = await lesson.open(title);
    for (const shown of pages) {
      await play(shown, page, ui);
      if (shown !== pages.at(-1)) await lesson.press('Next');
    }
    await ui.button('Finish').click();
    await expect(lesson.row(title)).toContainText('Finished');
    await expect(ui.alert).toHaveCount(0);
    expect([...model.requests, ...sandbox.strays]).toEqual([]);
  });
}

test('a prediction hides what follows, in every view, until it is made, and is remembered', async ({
  page,
  launch,
  ui,
}) => {
  await launch();
  const lesson = partsOf(page);
  await ui.button('New to agents? Take a lesson').click();
  await expect(lesson.row('The loop')).toContainText('6 min');
  await lesson.open('The loop');
  for (const view of ['Sequence', 'Waterfall', 'Source', 'Cards']) {
    await page.keyboard.press('v');
    await page.keyboard.press('End');
    await expect(page.getByRole('radio', { name: view })).toBeChecked();
    await expect(ui.slider).toHaveAttribute('aria-valuetext', 'Step 1');
    await expect(page.getByRole('main')).not.toContainText(/135\.7|Correct|Wrong|Pass 1/);
  }

  await lesson.choices.first().click();
  await expect(lesson.panel.getByRole('status')).toHaveText('Not quite.');
  await expect(ui.slider).toHaveAttribute('aria-valuetext', /^Step 1 of/);
  await expect(ui.score('Agent')).toContainText('Correct');
  await lesson.press('Next');
  await lesson.press('pass');
  await expect(page.getByRole('region', { name: 'Meaning' })).toContainText(/pass.*loop/s);

  await page.reload();
  await ui.button('Lessons').click();
  await expect(lesson.row('The loop')).toContainText('Page 2 of 6');
  await lesson.open('The loop', 'Continue');
  await lesson.press('Back');
  await expect(lesson.reasons.first()).toContainText('Your answer');
  await ui.button('Lessons').click();
  await ui.button('Start again').click();
  await ui.button('Clear my answers').click();
  await expect(lesson.choices).toHaveCount(3);
});

test('a page is run again live, with its turns and switches, and the setup stays', async ({
  page,
  sandbox,
  model,
  launch,
  ui,
}) => {
  await launch();
  const settings = () => readFileSync(join(sandbox.folder, 'home', 'settings.json'), 'utf8');
  const before = settings();
  const lesson = partsOf(page);
  await lesson.open('Text in, text out');
  await lesson.turnTo(4);
  // Until the change is made, this is the run without memory.
  for (const remembers of [false, true]) {
    if (remembers) await lesson.press('Turn memory on');
    await lesson.press('Run it live');
    await expect(ui.field('Turn')).toHaveValue('1');
    await expect(page.getByText('Saved', { exact: true })).toBeVisible();
    const stack = model.requests.at(-1)?.body?.messages;
    expect(stack?.at(-1)?.content).toBe('Make it 21 people.');
    expect(JSON.stringify(stack).includes('2300')).toBe(remembers);
  }

  model.script.plain = { text: 'Let me think', holdUntil: FOREVER };
  await lesson.press('Run it live');
  await expect(ui.button('Cancel the run')).toBeVisible();
  await lesson.press('Back to the lesson’s run');
  await expect(page.getByText('Recorded example')).toBeVisible();
  await ui.button('Library').click();
  await expect(ui.saved.first()).toContainText('Cancelled');
  expect(settings()).toBe(before);
});

test('a fork is made again live, with the same change', async ({ page, model, launch, ui }) => {
  model.script.reply = () => ({ text: 'Snow at 104 °F cannot be.' });
  await launch();
  const lesson = partsOf(page);
  await lesson.open('Who runs the tool?');
  await lesson.turnTo(5);
  await expect(page.getByRole('main')).not.toContainText('104');
  await lesson.press('Change the result');
  await lesson.press('Run it live');
  await expect(ui.lane('Agent')).toContainText('cannot be');
  const sent = model.requests.flatMap(({ body }) => body?.messages.at(-1) ?? []);
  expect(sent).toEqual([
    expect.objectContaining({ content: expect.stringContaining('Heavy Snow') }),
  ]);
});

test('a copy is edited, and a fault in it names its line', async ({ page, launch, ui }) => {
  await launch();
  const lesson = partsOf(page);
  await ui.button('Lessons').click();
  await lesson.row('Usable is not true').getByRole('button', { name: 'Copy' }).click();
  await ui.button('Copy the lesson').click();
  const file = await page.getByRole('status').locator('code').innerText();
  const edit = (from: string, to: string) =>
    writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));

  edit('Usable is not true', 'Mine');
  await ui.button('Reload').click();
  await lesson.open('Mine');
  edit('A program wants one word', 'My first page');
  await lesson.press('Reload the file');
  await expect(lesson.panel.getByRole('heading')).toHaveText('My first page');

  edit('step = "prompt"', 'step = "9"');
  await lesson.press('Reload the file');
  await expect(ui.alert).toContainText(/line \d+: That lane has no step 9/);
  await expect(lesson.choices).toHaveCount(3);
});

test('a folder’s lessons load beside its faulty file', async ({ page, sandbox, launch, ui }) => {
  const folder = dirname(sandbox.write('class/moods.toml', SMALL_LESSON));
  sandbox.write('class/broken.toml', SMALL_LESSON.replace('minutes', 'minuets'));
  await launch();
  const lesson = partsOf(page);
  await ui.button('Lessons').click();
  await ui.button('Add a folder').click();
  await ui.field('Folder').fill(join(folder, 'nowhere'));
  await ui.button('Add').click();
  await expect(ui.alert).toContainText('cannot be read');
  await ui.field('Folder').fill(folder);
  await ui.button('Add').click();
  const faults = page.getByRole('list', { name: 'Faulty files' });
  await expect(faults).toContainText(/broken\.toml, line 4.*minuets/s);

  await lesson.open('Moods');
  await expect(lesson.panel).toContainText('A model in a huff writes <b>this</b>.');
  await lesson.press('Glossary');
  await ui.field('Find a term').fill('bad mood');
  await expect(ui.dialog.getByRole('term')).toHaveText(['sulk']);
  await ui.button('Close').click();
  await ui.button('Finish').click();
  await ui.button(/^Remove /).click();
  await expect(lesson.row('Moods')).toHaveCount(0);
  await expect(faults).toHaveCount(0);
});

test('a finished lesson keeps its mark and answers when it is opened again', async ({
  page,
  launch,
  ui,
}) => {
  const lesson = partsOf(page);
  await launch();
  const { pages } = await lesson.open('The loop');
  await lesson.choices.first().click();
  await lesson.turnTo(pages.length);
  await ui.button('Finish').click();
  await lesson.open('The loop', 'Review');
  await expect(lesson.reasons.first()).toContainText('Your answer');
  await ui.button('Lessons').click();
  await expect(lesson.row('The loop')).toContainText('Finished');

  await ui.button('Start again').click();
  await ui.button('Clear my answers').click();
  await expect(lesson.choices).toHaveCount(3);
  await ui.button('Lessons').click();
  await expect(lesson.row('The loop')).toContainText('Finished');
});
