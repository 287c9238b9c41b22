// Turns a run's steps into moments, in the order in which they began.

import type { Decision, Run, Step, StepPath, Task } from '../../api/types';
import { isImportedStep } from './imported';
import { hasFailed, stepOf, type Moment, type Place } from './moments';
import { revise, type PlanSoFar } from './revision';
import { hasYourInput, hasYourOutput } from './sources';
import {
  is,
  plannerOf,
  type GroupStep,
  type ModelStep,
  type PlanStep,
  type ToolStep,
} from './steps';
import { innermost, type Trail } from './trail';
import { Tree, type Branch } from './tree';

const OUTSIDE = { trail: [], task: null, followsYourReply: false };

export function momentsOf(run: Run, steps: Step[]): Moment[] {
  const teller = new Teller(inOrder(steps));
  if (run.outcome.status !== 'running') teller.end();
  return teller.moments;
}

/** Of the first steps of a longer run. The last is not told, since there may be more inside it. */
export function firstMomentsOf(steps: Step[]): Moment[] {
  const sorted = inOrder(steps);
  return new Teller(sorted, sorted.length - 1).moments;
}

function inOrder(steps: Step[]): Step[] {
  return steps.toSorted((a, b) => a.seq - b.seq);
}

/** Reads steps in order, and remembers what later ones refer to. */
class Teller {
  readonly moments: Moment[] = [{ kind: 'prompt', key: 'prompt', ...OUTSIDE }];

  readonly #tree = new Tree();
  /** By planner. */
  readonly #plans = new Map<StepPath, PlanSoFar>();
  /** By the path of its group. */
  readonly #tasks = new Map<StepPath, Task>();
  readonly #subAgents = new Set<string>();
  #subAgentsOfTools = 0;

  constructor(steps: Step[], told = steps.length) {
    for (const branch of steps.map((step) => this.#tree.add(step)).slice(0, told)) {
      this.#enter(branch);
      this.#add(this.#opening(branch), branch);
      for (let ended = branch; ended.outer && ended.last === branch.step; ended = ended.outer)
        this.#add(this.#closing(ended), ended);
    }
  }

  end(): void {
    const lastReply = this.#tree.run.reply ?? null;
    const followsYourReply = lastReply !== null && hasYourOutput(lastReply);
    this.moments.push({ kind: 'end', key: 'end', ...OUTSIDE, lastReply, followsYourReply });
  }

  #add(moment: Moment | null, { outer }: Branch): void {
    if (!moment) return;
    this.moments.push(moment);
    if (outer) outer.latest = moment;
  }

  #enter(branch: Branch): void {
    const { step, outer } = branch;
    if (is(step, 'group')) branch.trail = [...trailIn(outer), step];
    else if (step && holdsForeignSteps(branch))
      branch.trail = [...trailIn(outer), this.#asGroup(step, branch)];
  }

  /** To the steps inside it, an imported call or span is one more group around them. */
  #asGroup(step: Step, { holdsModel }: Branch): GroupStep {
    const isAgent = is(step, 'tool') && holdsModel;
    const name = isAgent ? `Sub-agent ${++this.#subAgentsOfTools}` : `In ${step.name}`;
    return { ...step, name, action: { kind: 'group', role: 'agent', number: 0 } };
  }

  #placeOf(branch: Branch, key: string): Place {
    const trail = trailIn(is(branch.step, 'group') ? branch : branch.outer);
    const task = this.#tasks.get(innermost(trail, 'task')?.path ?? '') ?? null;
    const reply = is(branch.step, 'model') ? undefined : replyAround(branch);
    return { key, trail, task, followsYourReply: reply !== undefined && hasYourOutput(reply) };
  }

  #opening(branch: Branch): Moment | null {
    const { step } = branch;
    if (!step) return null;
    if (is(step, 'group')) return this.#group(step, branch);
    const place = this.#placeOf(branch, step.path);
    if (is(step, 'model')) return this.#model(step, branch, place);
    if (is(step, 'tool') && holdsForeignSteps(branch)) {
      const toAgent = branch.holdsModel;
      return { kind: 'delegate', step, toAgent, ...place, key: `${step.path} start` };
    }
    if (is(step, 'tool')) return this.#tool(step, branch, place);
    if (is(step, 'plan')) return this.#plan(step, place);
    if (is(step, 'approve'))
      return { kind: 'approve', step, decision: step.result as Decision | null, ...place };
    if (is(step, 'code')) return { kind: 'code', step, ...place };
    if (is(step, 'host')) return { kind: 'host', step, ...place };
    if (is(step, 'ask')) return { kind: 'ask', step, ...place };
    if (is(step, 'decide')) return { kind: 'decide', step, ...place };
    if (is(step, 'dispute')) return { kind: 'dispute', step, ...place };
    if (is(step, 'recall')) return { kind: 'recall', step, ...place };
    if (is(step, 'terminate')) return { kind: 'terminate', step, ...place };
    if (is(step, 'user')) return { kind: 'user', step, ...place };
    if (is(step, 'span')) return { kind: 'span', step, ...place };
    return null;
  }

  /** What is told of a step after all those inside it. */
  #closing(branch: Branch): Moment | null {
    const { step } = branch;
    if (is(step, 'tool') && holdsForeignSteps(branch))
      return this.#tool(step, branch, this.#placeOf(branch, step.path));
    if (is(step, 'code') && (step.duration_ms !== null || step.paused === 'after')) {
      return { kind: 'output', step, ...this.#placeOf(branch, `${step.path} output`) };
    }
    if (!is(step, 'group') || !step.error) return null;
    if (step.action.role !== 'task' && step.action.role !== 'agent') return null;
    const last = this.moments.at(-1);
    const isTold =
      last &&
      hasFailed(last) &&
      last.trail.includes(step) &&
      (last.task?.worker.kind === 'tool' ||
        step.ending === 'stopped' ||
        stepOf(last)?.error?.cause === step.error.cause);
    return isTold
      ? null
      : { kind: 'task-failure', step, ...this.#placeOf(branch, `${step.path} failure`) };
  }

  #model(step: ModelStep, branch: Branch, place: Place): Moment {
    if (step.turned_down) return { kind: 'fallback', step, ...place };
    const task = (innermost(place.trail, 'task') ?? innermost(place.trail, 'agent'))?.path;
    for (let around: Branch | null = branch; around; around = around.outer) {
      around.reply = step;
      if (task !== undefined && around.step?.path === task) break;
    }
    return { kind: 'model', step, ...place };
  }

  #group(step: GroupStep, branch: Branch): Moment | null {
    if (step.action.role === 'task') return this.#task(step, branch);
    const isEmpty = branch.last === step;
    const skipped = step.action.role === 'stage' && isEmpty && step.notes.length > 0;
    return skipped ? { kind: 'skip', step, ...this.#placeOf(branch, step.path) } : null;
  }

  /** A tool's task needs no moment of its own, since its one step says it all. */
  #task(step: GroupStep, branch: Branch): Moment | null {
    const plan = this.#plans.get(plannerOf(step));
    const task = plan?.tasks.find((planned) => planned.task.id === step.name)?.task;
    if (!plan || !task) return null;
    plan.begun.add(task.id);
    this.#tasks.set(step.path, task);
    if (task.worker.kind === 'tool') return null;

    const subAgent = `${plannerOf(step)} ${task.worker.description}`;
    const again = this.#subAgents.has(subAgent);
    this.#subAgents.add(subAgent);
    return { kind: 'handover', step, again, ...this.#placeOf(branch, step.path) };
  }

  #plan(step: PlanStep, place: Place): Moment {
    const { tasks } = step.action;
    const revision = revise(this.#plans.get(plannerOf(step)), tasks);
    this.#plans.set(plannerOf(step), { tasks, revision, begun: new Set() });
    return { kind: 'plan', step, revision, ...place };
  }

  #tool(step: ToolStep, branch: Branch, place: Place): Moment {
    const before = branch.outer?.latest;
    const decision = before?.kind === 'approve' ? before.decision : null;
    const calls = before?.kind === 'model' ? before.step.reply?.tool_calls : undefined;
    const askedFor = calls?.length === 1 && (!isImportedStep(step) || calls[0]?.name === step.name);
    // Another strand's card may have come between the two.
    const isNext = before === this.moments.at(-1);
    const onlyCall = (askedFor || decision !== null) && isNext && !hasYourInput(step);
    const inCode = is(branch.outer?.step, 'code');
    const links = step.action.links.flatMap((link) => {
      const { step: source, position } = this.#tree.at(link.from);
      const isTold = link.turn === null && source && position !== undefined;
      return isTold ? { ...link, tool: source.name, position } : [];
    });
    branch.position = this.moments.length;
    const hasBegun = holdsForeignSteps(branch);
    return { kind: 'tool', step, onlyCall, inCode, hasBegun, links, decision, ...place };
  }
}

function trailIn(branch: Branch | null): Trail {
  return branch ? (branch.trail ?? trailIn(branch.outer)) : OUTSIDE.trail;
}

function replyAround(branch: Branch | null): ModelStep | undefined {
  return branch ? (branch.reply ?? replyAround(branch.outer)) : undefined;
}

function holdsForeignSteps({ step, last }: Branch): boolean {
  return step !== last && (is(step, 'tool') || is(step, 'span')) && isImportedStep(step);
}
