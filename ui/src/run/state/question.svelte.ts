import { refuse } from '../../api/problem';
import type { CaseInfo, ScenarioInfo, Setup, StartRequest } from '../../api/types';
import { draftOf, factsOf, fieldsIn, isBlank, type Draft, type FormField } from '../facts/form';
import { GivenFacts } from '../facts/given-facts.svelte';
import { hasScenario } from '../story/imported';

interface Unsent {
  scenario: string;
  prompt: string;
  facts: Draft;
}

/** What the next run will be asked. */
export class QuestionForm {
  /** The facts behind a free prompt, as they are typed into the form. */
  readonly facts = new GivenFacts();
  formOpen = $state(false);

  #scenarioId = $state<string | null>(null);
  #typed = $state<string | null>(null);
  #unsent = $state.raw<Unsent[]>([]);
  /** The wording that was last run, or taken from a case or a run. */
  #sent = '';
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
    this.facts.follow(this.prompt, text);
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
    return this.facts.draft.texts.workspace || (this.scenario?.cases[0]?.workspace ?? null);
  }

  /** The prompts of this scenario that were typed, never run, and then replaced. Oldest first. */
  get unsent(): Unsent[] {
    return this.#unsent.filter(({ scenario }) => scenario === this.scenario?.id);
  }

  /** The prompt with its facts, to tell whether either has been edited. */
  get wording(): string {
    return JSON.stringify([this.#typed, this.facts.draft]);
  }

  noteSent(wording: string): void {
    this.#sent = wording;
  }

  chooseScenario(id: string): void {
    this.#replace(id, null);
  }

  /** An id that names no case clears the prompt, ready for a free one. */
  chooseCase(id: string): void {
    const prompt = this.scenario?.cases.find((known) => known.id === id)?.prompt ?? '';
    this.#replace(this.scenario?.id ?? null, prompt);
  }

  /** Takes a prompt that was typed in another box. The same words keep their facts. */
  take(prompt: string): void {
    if (prompt !== this.prompt) this.#replace(this.scenario?.id ?? null, prompt);
  }

  copyFrom(setup: Setup): void {
    if (!hasScenario(setup)) return;
    const scenario = this.#scenarios().find(({ id }) => id === setup.scenario);
    const ownFacts = setup.case === null ? setup.facts : null;
    this.#replace(
      setup.scenario,
      setup.prompt,
      draftOf(fieldsIn(scenario?.facts.parameters), ownFacts),
    );
  }

  takeUpUnsent(unsent = this.unsent.at(-1)): void {
    if (!unsent) return;
    this.#replace(unsent.scenario, unsent.prompt, unsent.facts);
    this.#unsent = this.#unsent.filter((other) => other !== unsent);
    this.#sent = '';
  }

  matches(setup: Setup): boolean {
    return setup.scenario === this.scenario?.id && setup.prompt.trim() === this.prompt.trim();
  }

  /** Throws a Problem, and opens the form, if the facts cannot be read or are needed and missing. */
  toRequest(needsFacts: boolean): Pick<StartRequest, 'scenario' | 'question'> {
    const scenario = this.scenario?.id ?? '';
    if (this.case) return { scenario, question: { kind: 'case', id: this.case.id } };
    this.facts.settle();
    const { draft } = this.facts;
    try {
      const facts = isBlank(draft) ? null : factsOf(this.fields, draft);
      if (needsFacts && !facts) {
        refuse('A program cannot read a prompt.', 'Fill in its form, or remove the Program lane.');
      }
      return { scenario, question: { kind: 'prompt', text: this.prompt, facts } };
    } catch (problem) {
      this.formOpen = true;
      throw problem;
    }
  }

  /** What was typed and never run is set aside, since nothing else has a copy of it. */
  #replace(scenario: string | null, prompt: string | null, facts?: Draft): void {
    const isCase = this.#scenarioId === this.scenario?.id && this.case !== undefined;
    if (this.#scenarioId && this.#typed?.trim() && !isCase && this.wording !== this.#sent) {
      const unsent = { scenario: this.#scenarioId, prompt: this.#typed, facts: this.facts.draft };
      this.#unsent = [...this.#unsent, unsent];
    }
    this.#scenarioId = scenario;
    this.#typed = prompt;
    this.facts.replace(facts);
    this.#sent = this.wording;
  }
}
