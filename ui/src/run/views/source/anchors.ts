// The lines that a step can come from, each known by a piece of its text.
// `source.test.ts` fails if a piece is not in its file exactly once, or if an effect has none.

import { linesOf, type Bot } from './files';

export const ANCHORS = {
  program: { start: 'pub async fn run', tool: 'cx.tool(', end: 'Ok(Ending::new(' },
  plain: { start: 'cx.stack(', model: 'cx.model(', end: 'Ok(Ending::new(' },
  structured: { start: 'cx.stack(', model: 'form.fill(', end: 'Ok(Ending {' },
  workflow: {
    start: 'Values::starting_with(',
    skip: 'cx.note(',
    extractStack: 'cx.stack(briefing, values.prompt())',
    extract: 'form.fill(cx,',
    tool: 'cx.tool(',
    replyStack: 'cx.stack(briefing, values.message(',
    reply: 'cx.model(',
    route: 'cx.decide("Routes"',
    vote: 'form.fill(&branch,',
    count: 'cx.decide("Counts the votes"',
    check: 'cx.decide("Checks"',
    end: 'Ok(Ending {',
  },
  agent: {
    start: 'cx.stack(',
    pass: 'cx.pass()',
    model: 'pass.model(',
    tool: 'pass.tool_for_model(',
    stopRule: 'stop_rule::apply(',
    end: 'return Ok(ending)',
  },
  code: {
    start: 'cx.stack(',
    pass: 'cx.pass()',
    model: 'pass.model(',
    code: 'pass.code(',
    output: 'python::output_message(',
    end: 'return Ok(Ending::new(',
  },
  planner: {
    start: 'cx.stack(',
    plan: 'planning::plan(',
    act: 'planning::act(',
    iterate: 'planning::review(',
    terminate: 'team.terminate(',
    answer: 'cx.model(',
    end: 'Ok(Ending::new(',
  },
} satisfies Record<Bot, Record<string, string>>;

export interface Line {
  bot: Bot;
  /** From 1. */
  number: number;
}

export function lineAt<Of extends Bot>(bot: Of, anchor: keyof (typeof ANCHORS)[Of]): Line {
  const piece = String(ANCHORS[bot][anchor]);
  return { bot, number: linesOf(bot).findIndex((line) => line.includes(piece)) + 1 };
}
