import type { FollowUpInfo, FollowUpRequest, Memory } from '../api/types';
import { draftOf, factsOf, isBlank, type Draft, type FormField } from '../compare/facts/form';

export type FollowUp = Pick<FollowUpRequest, 'text' | 'facts' | 'memory'>;

/** What the next turn of the conversation on screen will be asked. */
export class FollowUpForm {
  text = $state('');
  draft = $state<Draft>(draftOf([], null));
  formOpen = $state(false);
  /** For all lanes. `null` leaves each lane's as it was. */
  memory = $state<Memory | null>(null);

  clear(): void {
    this.text = '';
    this.draft = draftOf([], null);
    this.formOpen = false;
    this.memory = null;
  }

  suggested({ prompt, facts }: FollowUpInfo): FollowUp {
    return { text: prompt, facts, memory: this.memory };
  }

  /** Throws a Problem, and opens the form, if the facts cannot be read. */
  typed(fields: FormField[], suggestion: FollowUpInfo | undefined): FollowUp {
    const { text, memory, draft } = this;
    if (isBlank(draft)) {
      const isSuggested = suggestion?.prompt.trim() === text.trim();
      return isSuggested ? this.suggested(suggestion) : { text, facts: null, memory };
    }
    try {
      return { text, facts: factsOf(fields, draft), memory };
    } catch (problem) {
      this.formOpen = true;
      throw problem;
    }
  }
}
