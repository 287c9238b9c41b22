import type { CaseInfo, ScenarioInfo, Setup, StartRequest } from '../api/types';

/** What the next run will be asked. */
export class QuestionForm {
  #scenarioId = $state<string | null>(null);
  #typed = $state<string | null>(null);
  readonly #scenarios: () => ScenarioInfo[];

  constructor(scenarios: () => ScenarioInfo[]) {
    this.#scenarios = scenarios;
  }

  get scenario(): ScenarioInfo | undefined {
    const scenarios = this.#scenarios();
    return scenarios.find(({ id }) => id === this.#scenarioId) ?? scenarios[0];
  }

  get prompt(): string {
    return this.#typed ?? this.scenario?.cases[0]?.prompt ?? '';
  }

  set prompt(text: string) {
    this.#typed = text;
  }

  /** A case's facts hold for its own words only, so an edited prompt is a free one. */
  get case(): CaseInfo | undefined {
    return this.scenario?.cases.find(({ prompt }) => prompt.trim() === this.prompt.trim());
  }

  chooseScenario(id: string): void {
    this.#scenarioId = id;
    this.#typed = null;
  }

  /** An id that names no case clears the prompt, ready for a free one. */
  chooseCase(id: string): void {
    this.#typed = this.scenario?.cases.find((known) => known.id === id)?.prompt ?? '';
  }

  copyFrom(setup: Setup): void {
    this.#scenarioId = setup.scenario;
    this.#typed = setup.prompt;
  }

  matches(setup: Setup): boolean {
    return setup.scenario === this.scenario?.id && setup.prompt.trim() === this.prompt.trim();
  }

  toRequest(): Pick<StartRequest, 'scenario' | 'question'> {
    return {
      scenario: this.scenario?.id ?? '',
      question: this.case
        ? { kind: 'case', id: this.case.id }
        : { kind: 'prompt', text: this.prompt, facts: null },
    };
  }
}
