import { describe, expect, test } from 'vitest';
import type { Outcome, Step } from '../../../api/types';
import { aGroup, aRun, aStep, MODEL, TOOL } from '../../../testing/builders';
import { aRevisedRun } from '../../../testing/plans';
import { momentsOf } from '../../story/tell';
import { ANCHORS } from './anchors';
import { FILES, linesOf, type Bot } from './files';
import { linesAt } from './locate';
import { piecesOf } from './pieces';

/** A call of the gate that makes a step, or of a helper that makes one. */
const EFFECT = /\.(model|tool\w*|code|decide|note|ask|say|show|fill|stack|terminate)\((?!\))/;

test('every bot of the engine has its source here', () => {
  const paths = Object.keys(
    import.meta.glob('../../../../../src-tauri/crates/engine/src/bots/*.rs'),
  );
  const names = paths.map((path) => /(\w+)\.rs$/.exec(path)?.[1]).filter((name) => name !== 'mod');
  expect(names.toSorted()).toEqual(Object.keys(FILES).toSorted());
});

describe.each(Object.keys(FILES) as Bot[])('%s.rs', (bot) => {
  const anchors = Object.values(ANCHORS[bot]);

  test('has each anchor on exactly one line', () => {
    for (const anchor of anchors) {
      expect(
        linesOf(bot).filter((line) => line.includes(anchor)),
        anchor,
      ).toHaveLength(1);
    }
  });

  test('has no effect without an anchor', () => {
    const effects = linesOf(bot).filter((line) => EFFECT.test(line));
    expect(effects).not.toEqual([]);
    expect(effects.filter((line) => !anchors.some((anchor) => line.includes(anchor)))).toEqual([]);
  });

  test('is shown letter for letter', () => {
    const shown = linesOf(bot).map((line) =>
      piecesOf(line)
        .map(({ text }) => text)
        .join(''),
    );
    expect(shown).toEqual(linesOf(bot));
  });
});

/** For each moment, the names of the anchors that it lights. */
function lit(bot: string, steps: Step[], outcome: Partial<Outcome> = {}): string[] {
  const run = aRun(outcome, { bot });
  const moments = momentsOf(run, steps);
  return moments.map((_, position) =>
    linesAt(moments, position, run)
      .map((line) => {
        const text = linesOf(line.bot)[line.number - 1];
        return Object.entries(ANCHORS[line.bot]).find(([, piece]) => text.includes(piece))?.[0];
      })
      .join('>'),
  );
}

const aPass = () => [aGroup('1', 'pass', 'pass'), aStep('1/1', MODEL)];

test('an agent goes round its loop, and a second call in a pass is the stop rule’s', () => {
  const steps = [
    aGroup('1', 'pass', 'pass'),
    aStep('1/1', MODEL, { turned_down: true }),
    aStep('1/2', MODEL),
    aStep('1/3', TOOL),
    aStep('1/4', { kind: 'host', text: '' }),
    aStep('1/5', MODEL),
  ];
  expect(lit('agent', steps, { status: 'finished', stop_reason: 'done-flag' })).toEqual(
    'start model model tool stopRule stopRule end'.split(' '),
  );
});

test('a run that never returned ends on the line that stopped it', () => {
  expect(lit('agent', aPass(), { status: 'finished', stop_reason: 'pass-limit' })[2]).toBe('pass');
  expect(lit('agent', aPass(), { status: 'failed', stop_reason: 'error' })[2]).toBe('model');
});

test('the tools that code calls belong to the line that runs it', () => {
  const steps = [...aPass(), aStep('1/2', { kind: 'code', source: '' }), aStep('1/2/1', TOOL)];
  expect(lit('code', steps)).toEqual(['start', 'model', 'code', 'code', 'output']);
});

test('each kind of stage has its own line', () => {
  const decides = (path: string, name: string) =>
    aStep(path, { kind: 'decide', text: '' }, { name });
  const steps = [
    aGroup('1', 'stage', 'read'),
    aStep('1/1', { ...MODEL, digest: 'a', form: 'b' }),
    aGroup('2', 'stage', 'unneeded', { notes: ['Skipped.'] }),
    aGroup('3', 'stage', 'vote'),
    aGroup('3/1', 'branch', 'voter'),
    aStep('3/1/1', MODEL),
    decides('3/2', 'Counts the votes'),
    aGroup('4', 'stage', 'route'),
    decides('4/1', 'Routes'),
    aGroup('4/2', 'stage', 'word'),
    aStep('4/2/1', { ...MODEL, digest: 'c' }),
    aGroup('5', 'stage', 'test'),
    aStep('5/1', TOOL),
    decides('5/2', 'Checks'),
  ];
  expect(lit('workflow', steps)).toEqual(
    'start extract skip vote count route reply tool check'.split(' '),
  );
});

test('a sub-agent runs the agent’s loop inside the planner’s line', () => {
  expect(lit('planner', aRevisedRun()).join(' ')).toBe(
    'start plan plan act act act>model iterate iterate act act>model iterate iterate terminate answer',
  );
});

test('an unknown bot has no line', () => {
  expect(lit('constructor', aPass())).toEqual(['', '']);
});
