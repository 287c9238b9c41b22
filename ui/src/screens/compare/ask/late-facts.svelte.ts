import { createContext } from 'svelte';
import { oneAtATime } from '../../../api/one-at-a-time';
import { toProblem } from '../../../api/problem';
import type { Problem, Run } from '../../../api/types';
import { isSame } from '../../../kit/text/same';
import { factsOf, isBlank } from '../../../run/facts/form';
import type { QuestionForm } from '../../../run/state/question.svelte';
import type { Verdicts } from '../../../run/state/verdicts.svelte';
import type { Viewer } from '../../../run/state/viewer.svelte';
import { canBeJudged, withNewestFacts } from '../../../run/story/judging';

const REST_MS = 700;

interface Surroundings {
  viewer: Viewer;
  question: QuestionForm;
  verdicts: Verdicts;
}

/** Facts that are typed after their prompt has been run. The saved runs are judged by them. */
export class LateFacts {
  /** How the last try went, and for which comparison. */
  #last = $state.raw<{ comparison: string; problem: Problem | null } | null>(null);
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #around: Surroundings;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  /** A saved run on screen that was asked the very prompt in the form, on the same files. */
  get run(): Run | undefined {
    const { viewer, question } = this.#around;
    const run = withNewestFacts(viewer.turns[0]?.map((lane) => lane.run) ?? []);
    if (!run || viewer.isExample || question.case || !canBeJudged(run)) return undefined;
    return question.matches(run.setup) && run.setup.workspace === question.workspace
      ? run
      : undefined;
  }

  get outcome(): { problem: Problem | null } | null {
    return this.#last?.comparison === this.run?.comparison ? this.#last : null;
  }

  /** Is told of each edit of the form, and waits until the typing rests. */
  edited(): void {
    const comparison = this.run?.comparison;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (comparison === this.run?.comparison) void this.#judge();
    }, REST_MS);
  }

  /** Older facts must not overtake newer ones. */
  readonly #judge = oneAtATime(async () => {
    const { question, verdicts } = this.#around;
    const { run } = this;
    if (!run || isBlank(question.facts.draft)) return void (this.#last = null);
    try {
      const facts = factsOf(question.fields, question.facts.draft);
      if (isSame(facts, run.setup.facts) && !this.outcome?.problem) return;
      await verdicts.judge(run, facts);
      this.#last = { comparison: run.comparison, problem: null };
    } catch (thrown) {
      this.#last = { comparison: run.comparison, problem: toProblem(thrown) };
    }
  });
}

export const [getLateFacts, setLateFacts] = createContext<LateFacts>();
