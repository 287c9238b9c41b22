import { expect, test } from 'vitest';
import type { Step } from '../../api/types';
import { aParent, aReply, aRun, aStep, DIRECTORY, MODEL, pass, TOOL } from '../../testing/builders';
import { aScenario } from '../../testing/scenarios';
import { tagOf } from '../lane/tag';
import { canResume, describeFork } from '../story/forks';
import { authorOf } from '../story/moments';
import { scenarioChange } from '../story/scenario-change';
import { momentsOf } from '../story/tell';
import { pausedIn } from '../story/waiting';
import { story } from './story';

const SAMPLE = { source: 'sample data', price: 1 };
const LIVE = { source: 'live: a service', price: 1 };
const asks = aReply({ tool_calls: [{ id: '1', name: 'split_bill', arguments: {} }] });

test.each<[Partial<Step>, string, string | undefined]>([
  [{}, 'tool', undefined],
  [{ result: LIVE }, 'tool', 'Live data'],
  [{ result: LIVE, source: 'replayed', first_source: 'live' }, 'tool', 'Replayed'],
  [{ result: SAMPLE, source: 'replayed', first_source: 'live' }, 'tool', 'Replayed · sample data'],
  [{ result: LIVE, source: 'edited', skipped: true }, 'you', 'Edited'],
  [{ source: 'edited', original_action: TOOL }, 'tool', 'Edited'],
  [{ source: 'replayed', first_source: 'edited', skipped: true }, 'you', 'Replayed · edited'],
])('a tool step with %j is by %s, and tagged %j', (more, author, tag) => {
  const [, moment] = momentsOf(aRun(), [aStep('1', TOOL, more)]);
  expect(moment && [authorOf(moment), tagOf(moment)]).toEqual([author, tag]);
});

test('what follows from a reply in the model’s seat is the user’s decision', () => {
  const steps = [
    aStep('1', pass(1)),
    aStep('1/1', MODEL, { source: 'human', reply: asks }),
    aStep('1/2', TOOL),
    aStep('2', pass(2)),
    aStep('2/1', MODEL, { reply: aReply({ text: 'Done.' }) }),
  ];
  expect(story(aRun({ status: 'finished', stop_reason: 'no-tool-call' }), steps)).toEqual([
    'You ask (you)',
    'You ask for a tool, as the model (you)',
    'Tool returns (you)',
    'Model answers (model)',
    'Host ends the loop (model)',
  ]);
});

test('code that has run is paused at its output, and an interrupted run at nothing', () => {
  const steps = [aStep('1', { kind: 'code', source: '' }, { duration_ms: null, paused: 'after' })];
  expect(pausedIn(momentsOf(aRun(), steps))).toMatchObject([{ position: 2, pause: 'after' }]);
  expect(story(aRun(), steps)).toContain('Code has run');
  expect(story(aRun({ status: 'interrupted' }), steps)).not.toContain('Code has run');
});

test('a fork is named by its change, its place and any other model', () => {
  const parent = aParent({
    kind: 'what-if-fails',
    step: '2/2',
    step_name: 'split_bill',
    has_other_model: true,
  });
  expect(describeFork(aRun({}, { parent }).setup, DIRECTORY)).toBe(
    'What if split_bill fails in pass 2, on Tiny',
  );
});

test('only a run that was stopped short can be resumed', () => {
  const outcomes = [
    aRun({ status: 'interrupted' }),
    aRun({ status: 'finished', stop_reason: 'token-budget' }),
    aRun({ status: 'finished', stop_reason: 'no-tool-call' }),
    aRun({ status: 'running' }),
  ];
  expect(outcomes.map(canResume)).toEqual([true, true, false, false]);
});

test('a scenario is the same, changed or missing, and an unknown version is not known to differ', () => {
  const change = (scenario: string, scenario_version: string | null) =>
    scenarioChange(aRun({}, { scenario, scenario_version }).setup, { scenarios: [aScenario()] });
  expect([change('bill', 'v1'), change('bill', 'v0')]).toEqual([null, 'changed']);
  expect([change('gone', 'v1'), change('gone', null)]).toEqual(['missing', null]);
});
