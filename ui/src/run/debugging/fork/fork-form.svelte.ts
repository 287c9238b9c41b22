import { refuse } from '../../../api/problem';
import type { ForkChange, JsonValue, ModelAddress, Run, Setup, Step } from '../../../api/types';
import { isSame } from '../../../kit/text/same';
import { knownTokens } from '../../../kit/text/totals';
import { decimal, optional, whole } from '../../../kit/text/typed';
import { draftOf, factsOf, isBlank, type Draft, type FormField } from '../../facts/form';
import type { ForkOrder, ForkPoint, Overrides } from '../../state/forks';
import { limitReached } from '../../story/forks';
import { hasScenario, isImported } from '../../story/imported';
import { stepOf } from '../../story/moments';
import { editsOf, type EditKind } from '../edit/kinds';
import type { StepDraft } from '../edit/step-draft.svelte';

export type Choice = EditKind | 'prompt' | 'again' | 'resume' | 'what-if';

const FIRST_STEP = '1';

/** A fork as it is set up: its one change, and what it runs on. */
export class ForkForm {
  readonly point: ForkPoint;
  /** The first is the likeliest. */
  readonly choices: Choice[];
  /** Whether it takes the scenario as it is now, and not the parent's snapshot. */
  usesCurrentScenario = $state(false);
  choice: Choice;
  model: ModelAddress | null;
  prompt: string;
  facts: Draft;
  /** An empty one keeps the parent's. */
  limits: Record<'maxPasses' | 'tokenBudget' | 'temperature' | 'seed', string>;

  readonly #fieldsOf: (usesCurrentScenario: boolean) => FormField[];

  constructor(point: ForkPoint, fieldsOf: (usesCurrentScenario: boolean) => FormField[]) {
    const { setup } = point.run;
    this.point = point;
    this.choices = choicesAt(point);
    this.#fieldsOf = fieldsOf;
    this.choice = $state(this.choices[0] ?? 'again');
    this.model = $state.raw(point.model ?? null);
    this.prompt = $state(setup.prompt);
    // Left as they were, the facts would judge a new prompt by the old one. A program has no other input.
    this.facts = $state(draftOf(fieldsOf(false), setup.model === null ? setup.facts : null));
    this.limits = $state({ temperature: '', seed: '', ...raisedLimits(point.run) });
  }

  get factFields(): FormField[] {
    return this.#fieldsOf(this.usesCurrentScenario);
  }

  get step(): Step | null {
    return this.point.moment && stepOf(this.point.moment);
  }

  /** Throws a Problem for what cannot be read. `draft` has the edits of the step. */
  read(draft: StepDraft | null): ForkOrder {
    const { maxPasses, tokenBudget, temperature, seed } = this.limits;
    const overrides: Overrides = {
      model: this.model,
      max_passes: optional(whole, 'pass limit', maxPasses),
      token_budget: optional(whole, 'token budget', tokenBudget),
      temperature: optional(decimal, 'temperature', temperature),
      seed: optional(whole, 'seed', seed),
      uses_current_scenario: this.usesCurrentScenario,
    };
    return { run: this.point.run, change: this.#change(draft), ...overrides };
  }

  /** An edit that changes nothing would mark the step as the user's, so it runs again instead. */
  #change(draft: StepDraft | null): ForkChange {
    const { choice, point } = this;
    const step = this.step?.path ?? FIRST_STEP;
    if (choice === 'resume') return { kind: 'resume' };
    if (choice === 'what-if') return { kind: 'what-if', step, what: point.whatIf ?? 'fails' };
    if (choice === 'prompt') return this.#newPrompt(point.run.setup) ?? { kind: 'again', step };
    if (choice === 'again' && this.#hasEdit(draft)) {
      refuse('Running it as it was would drop your edit.', 'Go back to its tab, or undo it.');
    }
    const edit = choice === 'again' ? null : draft?.change(choice);
    return edit ? { kind: 'edit', step, edit } : { kind: 'again', step };
  }

  #hasEdit(draft: StepDraft | null): boolean {
    if (this.choices.includes('prompt')) return this.#newPrompt(this.point.run.setup) !== null;
    return draft !== null && draft.edited.length > 0;
  }

  #newPrompt(parent: Setup): ForkChange | null {
    const text = this.prompt;
    const facts: JsonValue = isBlank(this.facts) ? null : factsOf(this.factFields, this.facts);
    if (parent.model === null && facts === null) {
      refuse('A program cannot read a prompt.', 'Fill in its form.');
    }
    const keepsFacts = facts === null || isSame(facts, parent.facts);
    return text.trim() === parent.prompt.trim() && keepsFacts
      ? null
      : { kind: 'prompt', text, facts };
  }
}

function choicesAt({ run, moment, whatIf, model }: ForkPoint): Choice[] {
  if (!moment) return ['resume'];
  if (isImported(run.setup)) return ['again', 'messages'];
  if (whatIf) return ['what-if'];
  if (moment.kind === 'prompt') return hasScenario(run.setup) ? ['prompt', 'again'] : ['again'];
  if (model || !('step' in moment) || moment.kind === 'fallback') return ['again'];
  const edits = editsOf(moment.step, 'fork');
  // What the card shows is what the user most likely came to change.
  const shown = moment.kind === 'model' ? 'reply' : moment.kind === 'code' ? 'code' : 'result';
  return [...edits.toSorted((a, b) => Number(b === shown) - Number(a === shown)), 'again'];
}

/** A run that is resumed under the limit that stopped it would stop again at once. */
function raisedLimits(run: Run) {
  const { setup, totals } = run;
  const tokens = Math.max(setup.token_budget ?? 0, knownTokens(totals));
  const limit = limitReached(run);
  return {
    maxPasses: limit === 'pass-limit' ? String(2 * setup.max_passes) : '',
    tokenBudget: limit === 'token-budget' ? String(2 * tokens) : '',
  };
}
