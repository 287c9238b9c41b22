import { SvelteMap } from 'svelte/reactivity';
import type { Call } from '../../../api/call';
import { oneAtATime } from '../../../api/one-at-a-time';
import { toProblem } from '../../../api/problem';
import type {
  JsonValue,
  Problem,
  PythonFunction,
  ScenarioCheck,
  ScenarioFault,
  ScenarioInfo,
  ScenarioTexts,
} from '../../../api/types';

const REST_MS = 500;

interface Surroundings {
  call: Call;
  scenario: string;
  texts: () => ScenarioTexts;
  checked: (check: ScenarioCheck) => void;
}

/** Keeps asking the engine what it makes of the texts: at once, and in full when typing rests. */
export class Checker {
  latest = $state.raw<ScenarioCheck | null>(null);
  /** Each case's right answer, from the last check that ran code. */
  answers = $state.raw<JsonValue[]>([]);
  /** Whether code has been run since the last change. */
  isThorough = $state(false);
  problem = $state.raw<Problem | null>(null);
  /** The scenario as it last loaded. */
  lastInfo = $state.raw<ScenarioInfo | null>(null);
  /** Each function as it last was without faults. */
  readonly lastSound = new SvelteMap<string, PythonFunction>();

  #changes = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #around: Surroundings;
  readonly #quickly = oneAtATime(() => this.#check(false));
  readonly thoroughly = oneAtATime(() => this.#check(true));

  constructor(around: Surroundings) {
    this.#around = around;
  }

  get faults(): ScenarioFault[] {
    return this.latest?.faults ?? [];
  }

  get functions(): PythonFunction[] {
    return this.latest?.functions ?? [];
  }

  /** Resolves after the quick check. */
  changed(): Promise<void> {
    this.#changes += 1;
    this.isThorough = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.thoroughly(), REST_MS);
    return this.#quickly();
  }

  async #check(runs_code: boolean): Promise<void> {
    if (this.isThorough) return;
    const { call, scenario, texts, checked } = this.#around;
    const asked = this.#changes;
    try {
      const check = await call({ command: 'check_scenario', scenario, texts: texts(), runs_code });
      // It is of older texts, or a check that knows more has overtaken it.
      if (asked !== this.#changes || (this.isThorough && !runs_code)) return;
      this.latest = check;
      this.lastInfo = check.info ?? this.lastInfo;
      this.problem = null;
      this.isThorough = runs_code;
      if (runs_code) this.answers = check.answers;
      for (const sound of check.functions) this.lastSound.set(sound.spec.name, sound);
      checked(check);
    } catch (thrown) {
      this.problem = toProblem(thrown);
    }
  }
}
