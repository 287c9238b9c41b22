import type { FollowUpInfo, FollowUpRequest, Memory } from '../../api/types';
import { keepEditor } from '../../kit/state/drafts.svelte';
import { factsOf, isBlank, type FormField } from '../facts/form';
import { GivenFacts } from '../facts/given-facts.svelte';

export type FollowUp = Pick<FollowUpRequest, 'text' | 'facts' | 'memory'>;

/** What the next turn of one conversation will be asked. */
export class FollowUpForm {
  readonly facts = new GivenFacts();
  formOpen = $state(false);
  /** For all lanes. `null` leaves each lane's as it was. */
  memory = $state<Memory | null>(null);

  #text = $state('');

  get text(): string {
    return this.#text;
  }

  set text(text: string) {
    this.facts.follow(this.#text, text);
    this.#text = text;
  }

  clear(): void {
    this.#text = '';
    this.facts.replace();
    this.formOpen = false;
    this.memory = null;
  }

  suggested({ prompt, facts }: FollowUpInfo): FollowUp {
    return { text: prompt, facts, memory: this.memory };
  }

  /** Throws a Problem, and opens the form, if the facts cannot be read. */
  typed(fields: FormField[], suggestion: FollowUpInfo | undefined): FollowUp {
    const { text, memory, facts } = this;
    facts.settle();
    if (isBlank(facts.draft)) {
      const isSuggested = suggestion?.prompt.trim() === text.trim();
      return isSuggested ? this.suggested(suggestion) : { text, facts: null, memory };
    }
    try {
      return { text, facts: factsOf(fields, facts.draft), memory };
    } catch (problem) {
      this.formOpen = true;
      throw problem;
    }
  }
}

/** Each conversation has its own, which waits while another is looked at. */
export function followUpFormOf(comparison: string | undefined): FollowUpForm {
  return keepEditor(`follow-up ${comparison}`, () => new FollowUpForm()).form;
}

/** For the first message of a scenario's next conversation. */
export function openingFormOf(scenario: string | undefined): FollowUpForm {
  return keepEditor(`opening ${scenario}`, () => new FollowUpForm()).form;
}
