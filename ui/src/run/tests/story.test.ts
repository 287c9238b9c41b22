import { describe, expect, test } from 'vitest';
import type { Outcome, Setup, StepEnding } from '../../api/types';
import { aReply, aRun, aStep, MODEL, pass, stage, TOOL } from '../../testing/builders';
import { sharedProblem } from '../story/ending';
import { hasFailed } from '../story/moments';
import { momentsOf } from '../story/tell';
import { standingOf, tellingCheck } from '../story/verdict';
import { narrate } from '../story/words/narrate';
import { story } from './story';

const problem = { cause: 'It broke.', remedy: '' };

describe('the story of a run', () => {
  test('in an agent, the model decides every step and the ending', () => {
    const tool_calls = [{ id: 'a', name: 'split_bill', arguments: {} }];
    const steps = [
      aStep('1', pass(1)),
      aStep('1/1', MODEL, { reply: aReply({ tool_calls }) }),
      aStep('1/2', TOOL, { error: problem }),
      aStep('2', pass(2)),
      aStep('2/1', MODEL, { reply: aReply({ text: 'Sorry.' }) }),
    ];
    expect(story(aRun({ status: 'finished', stop_reason: 'no-tool-call' }), steps)).toEqual([
      'You ask (you)',
      'Model asks for a tool (model)',
      'Tool call fails (model)',
      'Model answers (model)',
      'Host ends the loop (model)',
    ]);
  });

  test('in a workflow, the host decides them', () => {
    const form = { ...MODEL, schema: 'hash', form: 'hash' };
    const steps = [
      aStep('1', stage(1)),
      aStep('1/1', form, { reply: aReply({ text: '{}' }), error: problem, ending: 'unfit' }),
      aStep('1/2', form, { reply: aReply({ text: '{"a":1}' }) }),
      aStep('2', stage(2), { notes: ['No tip was asked for.'] }),
      aStep('3', stage(3)),
      aStep('3/1', { ...TOOL, decided_by: 'host' }),
      aStep('4', stage(4)),
      aStep('4/1', MODEL, { reply: aReply({ text: 'Done.' }) }),
    ];
    expect(story(aRun({ status: 'finished', stop_reason: 'last-step' }), steps).slice(1)).toEqual([
      'Model’s form is refused (host)',
      'Model fills in a form (host)',
      'Host skips this stage (host)',
      'Tool returns (host)',
      'Model words the answer (host)',
      'Host ends the run (host)',
    ]);
  });

  test('a step’s ending decides its words, whatever its error says', () => {
    const error = { cause: 'The run stopped, because the order was cancelled.', remedy: '' };
    const told = (ending: StepEnding) =>
      story(aRun({ status: 'cancelled' }), [aStep('1', MODEL, { error, ending })])[1];
    expect(told('failed')).toBe('Model call fails');
    expect(told('cancelled')).toBe('Model call is cancelled (you)');
  });

  test('a request that is turned down is the host’s step, and no failure', () => {
    const turnedDown = { turned_down: true, error: problem, notes: ['No schemas here.'] };
    const steps = [
      aStep('1', stage(1)),
      aStep('1/1', { ...MODEL, schema: 'hash', form: 'hash' }, turnedDown),
      aStep('1/2', { ...MODEL, form: 'hash' }, { reply: aReply({ text: '{"a":1}' }) }),
    ];
    expect(story(aRun(), steps).slice(1)).toEqual([
      'Host changes the request (host)',
      'Model fills in a form (host)',
    ]);
    expect(momentsOf(aRun(), steps).some(hasFailed)).toBe(false);
  });

  test('code starts, calls its tools, and only then prints', () => {
    const steps = [
      aStep('1', pass(1)),
      aStep('1/1', MODEL, { reply: aReply({ text: '```python\nprint(1)\n```' }) }),
      aStep('1/2', { kind: 'code', source: 'print(1)' }, { error: problem }),
      aStep('1/2/1', TOOL),
    ];
    const run = aRun({}, { bot: 'code' });
    expect(story(run, steps).slice(1)).toEqual([
      'Model writes code (model)',
      'Host runs the code (model)',
      'Tool returns (model)',
      'Code fails',
    ]);
    const moments = momentsOf(run, steps).slice(1);
    expect(moments.map(({ trail }) => trail.at(-1)?.path)).toEqual(['1', '1', '1', '1']);
    expect(moments.map(hasFailed)).toEqual([false, false, false, true]);
  });

  test('a question waits only while its run does', () => {
    const steps = [aStep('1', { kind: 'ask', question: 'Why?' }, { duration_ms: null })];
    expect(story(aRun(), steps)[1]).toBe('You are asked (model)');
    expect(story(aRun({ status: 'interrupted' }), steps)[1]).toBe('You give no answer');
  });

  test('a budget that stops a run is named', () => {
    const run = aRun({ status: 'finished', stop_reason: 'token-budget' }, { token_budget: 1500 });
    expect(narrate(momentsOf(run, [])[1], run).sentence).toContain('1,500 tokens');
  });

  test('a step without an end is in progress only while its run is', () => {
    const steps = [aStep('1', MODEL, { duration_ms: null })];
    expect(story(aRun(), steps).slice(1)).toEqual(['Model is called']);
    expect(story(aRun({ status: 'interrupted' }), steps).slice(1)).toEqual([
      'Model call never ended',
      'Host was interrupted',
    ]);
  });

  test('a stage that has only just begun is not a skipped one', () => {
    expect(story(aRun(), [aStep('1', stage(1), { duration_ms: null })])).toEqual(['You ask (you)']);
  });

  test('steps are ordered by seq, and belong to their group', () => {
    const steps = [aStep('10', pass(10)), aStep('10/1', MODEL), aStep('10/2', TOOL)];
    const moments = momentsOf(aRun(), steps.toReversed());
    expect(moments.map(({ key, trail }) => [key, trail.at(-1)?.path])).toEqual([
      ['prompt', undefined],
      ['10/1', '10'],
      ['10/2', '10'],
    ]);
  });
});

describe('verdicts', () => {
  test.each<[Partial<Outcome>, string]>([
    [{}, 'Running'],
    [{ status: 'failed' }, 'Failed'],
    [{ status: 'cancelled' }, 'Cancelled'],
    [{ status: 'finished', stop_reason: 'pass-limit' }, 'Pass limit'],
    [{ status: 'finished', stop_reason: 'token-budget' }, 'Token budget'],
    [{ status: 'finished', stop_reason: 'no-form' }, 'No form'],
    [{ status: 'finished', stop_reason: 'last-step' }, 'No verdict'],
    [{ status: 'finished', verdict: { grade: 'ungrounded', checks: [] } }, 'Ungrounded'],
  ])('%j stands as %s', (outcome, label) => {
    expect(standingOf(aRun(outcome)).label).toBe(label);
  });

  test.each<[Partial<Setup>, string]>([
    [{ live_tools: ['get_weather'], facts: {} }, 'Live tools'],
    [{ facts: { amount: 1 } }, 'denied or edited'],
    [{ facts: {} }, 'Nothing says what is right'],
    [{ case: null }, 'free prompt'],
    [{ turn: 1 }, 'This follow-up has no facts'],
  ])('with %j, the reason for no verdict is %s', (setup, reason) => {
    const run = aRun({ status: 'finished', stop_reason: 'no-tool-call' }, setup);
    expect(standingOf(run).reason).toContain(reason);
  });

  test('a wrong verdict is shown by the check that failed', () => {
    const checks = [
      { label: 'Each', expected: '1', found: '1', passed: true },
      { label: 'Total', expected: '2', found: '3', passed: false },
    ];
    expect(tellingCheck({ grade: 'wrong', checks })?.label).toBe('Total');
  });
});

test('a problem is shared only if it stopped every lane', () => {
  const failed = aRun({ status: 'failed', error: problem });
  const failedOtherwise = aRun({ status: 'failed', error: { cause: 'Other.', remedy: '' } });
  expect(sharedProblem([failed, failed])).toEqual(problem);
  expect(sharedProblem([failed, aRun()])).toBeNull();
  expect(sharedProblem([failed, failedOtherwise])).toBeNull();
});
