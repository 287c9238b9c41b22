import { createContext } from 'svelte';
import { oneAtATime } from '../../../api/one-at-a-time';
import { toProblem } from '../../../api/problem';
import type { Problem, Run } from '../../../api/types';
import { isSame } from '../../../kit/text/same';
import { factsOf, isBlank } from '../../../run/facts/form';
import { getQuestion, getVerdicts, getViewer } from '../../../run/state/context';
import { canBeJudged, withNewestFacts } from '../../../run/story/judging';

const REST_MS = 700;

/** Facts that are typed after their prompt has been run. The saved runs are judged by them. */
export class LateFacts {
  /** How the last try went, and for which comparison. */
  #last = $state.raw<{ comparison: string; problem: Problem | null } | null>(null);
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #viewer = getViewer();
  readonly #question = getQuestion();
  readonly #verdicts = getVerdicts();

  /** A saved run on screen that was asked the very prompt in the form, on the same files. */
  get run(): Run | undefined {
    const run = withNewestFacts(this.#viewer.turns[0]?.map((lane) => lane.run) ?? []);
    if (!run || this.#viewer.isExample || this.#question.case || !canBeJudged(run))
      return undefined;
    return this.#question.matches(run.setup) && run.setup.workspace === this.#question.workspace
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
    const { run } = this;
    if (!run || isBlank(this.#question.facts.draft)) return void (this.#last = null);
    try {
      const facts = factsOf(this.#question.fields, this.#question.facts.draft);
      if (isSame(facts, run.setup.facts) && !this.outcome?.problem) return;
      await this.#verdicts.judge(run, facts);
      this.#last = { comparison: run.comparison, problem: null };
    } catch (thrown) {
      this.#last = { comparison: run.comparison, problem: toProblem(thrown) };
    }
  });
}

export const [getLateFacts, setLateFacts] = createContext<LateFacts>();
