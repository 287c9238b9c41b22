import { expect, test } from 'vitest';
import type { Question, Settings } from '../../../api/types';
import { newLane } from '../../../run/settings/lanes';
import { someSettings } from '../../../testing/builders';
import { aScenario } from '../../../testing/scenarios';
import { aReport } from '../../../testing/trials';
import { likeEarlier } from '../state/proposals';
import { timesFor, toForm, toRequest } from './form';

const scenario = aScenario();
const bots = scenario.bots.map((id) => ({ id, title: id, tagline: '' }));
const earlier = aReport([], {});
const formOf = (settings: Partial<Settings>) =>
  toForm({ ...earlier.request, settings: someSettings(settings) }, scenario, { bots });

test.each<[Partial<Settings>, string]>([
  [{ model: 'local:tiny' }, '0.7'],
  [{ model: 'openai:big', temperature: 0 }, '0.7'],
  [{ model: 'openai:big' }, ''],
  [{ model: 'local:tiny', temperature: 1.2 }, '1.2'],
])('with %j the temperature offered is "%s"', (settings, temperature) => {
  expect(formOf(settings).temperature).toBe(temperature);
});

test('a request survives the form, with its lanes’ own settings', () => {
  const lanes = [newLane('plain'), { ...newLane('agent'), seed: 3 }, newLane('agent')];
  const settings = someSettings({ temperature: 1, seed: 0, lanes });
  const request = { ...earlier.request, settings, allows_calls: true, answers: ['Yes', 'No'] };
  expect(toRequest(toForm(request, scenario, { bots }), request.questions, settings)).toEqual(
    request,
  );
});

test('a program is refused a prompt without facts', () => {
  const form = formOf({ lanes: [newLane('program')] });
  const prompt: Question = { kind: 'prompt', text: 'Hello', facts: null };
  expect(() => toRequest(form, [prompt], someSettings())).toThrow(
    expect.objectContaining({ cause: 'A program cannot read a prompt.' }),
  );
});

test('only the usual number of trials is spread over the cases', () => {
  expect([timesFor('20', 1, 6), timesFor('4', 6, 1), timesFor('7', 1, 6)]).toEqual([
    '4',
    '20',
    '7',
  ]);
});

test('trials like earlier ones get new seeds, and recorded ones the user’s model', () => {
  const saved = {
    ...earlier,
    request: { ...earlier.request, settings: someSettings({ seed: 5 }) },
  };
  const own = someSettings({ model: 'openai:big' });
  expect(likeEarlier(saved, own).settings).toMatchObject({ model: 'local:tiny', seed: null });
  expect(likeEarlier({ ...saved, is_recorded: true }, own).settings.model).toBe('openai:big');
});
