import type { CaseInfo, ScenarioInfo, Setup, StartRequest } from '../api/types';
import {
  draftOf,
  factsOf,
  fieldsIn,
  isBlank,
  type Draft,
  type FormField,
} from '../compare/facts/form';
import { hasScenario } from '../story/imported';
import { refuse } from '../text/typed';

/** What the next run will be asked. */
export class QuestionForm {
  /** The facts behind a free prompt, as they are typed into the form. */
  draft = $state<Draft>(draftOf([], null));
  formOpen = $state(false);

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
    // Words for a scenario that has broken or gone must not be put to the one that stands in.
    const typed = this.#scenarioId === this.scenario?.id ? this.#typed : null;
    return typed ?? this.scenario?.cases[0]?.prompt ?? '';
  }

  set prompt(text: string) {
    this.#scenarioId = this.scenario?.id ?? null;
    this.#typed = text;
  }

  /** A case's facts hold for its own words only, so an edited prompt is a free one. */
  get case(): CaseInfo | undefined {
    return this.scenario?.cases.find(({ prompt }) => prompt.trim() === this.prompt.trim());
  }

  get fields(): FormField[] {
    return fieldsIn(this.scenario?.facts.parameters);
  }

  /** A free prompt works on the files that its facts name, or else on those of the first case. */
  get workspace(): string | null {
    if (this.case) return this.case.workspace;
    return this.draft.texts.workspace || (this.scenario?.cases[0]?.workspace ?? null);
  }

  clearFacts(): void {
    this.draft = draftOf([], null);
  }

  chooseScenario(id: string): void {
    this.#scenarioId = id;
    this.#typed = null;
    this.clearFacts();
  }

  /** An id that names no case clears the prompt, ready for a free one. */
  chooseCase(id: string): void {
    this.prompt = this.scenario?.cases.find((known) => known.id === id)?.prompt ?? '';
    this.clearFacts();
  }

  copyFrom(setup: Setup): void {
    if (!hasScenario(setup)) return;
    this.#scenarioId = setup.scenario;
    this.#typed = setup.prompt;
    const hasOwnFacts = setup.case === null && setup.scenario === this.scenario?.id;
    this.draft = draftOf(this.fields, hasOwnFacts ? setup.facts : null);
  }

  matches(setup: Setup): boolean {
    return setup.scenario === this.scenario?.id && setup.prompt.trim() === this.prompt.trim();
  }

  /** Throws a Problem, and opens the form, if the facts cannot be read or are needed and missing. */
  toRequest(needsFacts: boolean): Pick<StartRequest, 'scenario' | 'question'> {
    const scenario = this.scenario?.id ?? '';
    if (this.case) return { scenario, question: { kind: 'case', id: this.case.id } };
    try {
      const facts = isBlank(this.draft) ? null : factsOf(this.fields, this.draft);
      if (needsFacts && !facts) {
        refuse('A program cannot read a prompt.', 'Fill in its form, or remove the Program lane.');
      }
      return { scenario, question: { kind: 'prompt', text: this.prompt, facts } };
    } catch (problem) {
      this.formOpen = true;
      throw problem;
    }
  }
}
