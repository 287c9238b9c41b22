import { refuse } from '../../../api/problem';
import type { Edit, JsonValue, Reply, ToolSpec } from '../../../api/types';
import { objectIn } from '../../../kit/text/json';
import { ValueDraft } from './value-draft.svelte';

/** What a model call may be answered with. */
export interface Offer {
  tools: ToolSpec[];
  /** The schema of a reply that calls no tool, if it has to be a form. */
  form: JsonValue | null;
  /** Whether the host runs Python that it finds in the reply. */
  runsCode: boolean;
}

interface CallDraft {
  name: string;
  given: ValueDraft;
}

/** A model's reply as the user writes it. */
export class ReplyDraft {
  readonly offer: Offer;
  text: string;
  calls: CallDraft[];
  /** `null` once the user writes the form as free text, or if there is none. */
  form: ValueDraft | null;

  /** It begins as the `model`'s own reply, if there is one. */
  constructor(offer: Offer, model: Reply | null = null) {
    this.offer = offer;
    this.text = $state(model?.text ?? '');
    this.calls = $state.raw(
      model?.tool_calls.map((call) => this.#call(call.name, call.arguments)) ?? [],
    );
    const filledIn = objectIn(this.text);
    const isProse = this.text.trim() !== '' && filledIn === undefined && this.calls.length === 0;
    this.form = $state.raw(
      offer.form === null || isProse ? null : new ValueDraft(offer.form, filledIn),
    );
  }

  /** A reply that calls a tool is not the closing one, so it need not be a form. */
  get formInUse(): ValueDraft | null {
    return this.calls.length === 0 ? this.form : null;
  }

  /** All that is typed, whether or not it can be read. */
  get typed(): string {
    const calls = this.calls.map(({ name, given }) => [name, given.typed]);
    return JSON.stringify([this.text, this.form?.typed, calls]);
  }

  addCall(tool: string): void {
    this.calls = [...this.calls, this.#call(tool)];
  }

  removeCall(call: CallDraft): void {
    this.calls = this.calls.filter((other) => other !== call);
  }

  /** Throws a Problem for what cannot be read. A model's reasoning is its own, so none is kept. */
  read(): Edit {
    const text = this.formInUse ? JSON.stringify(this.formInUse.read()) : this.text;
    if (this.calls.length === 0 && !text.trim()) {
      const orCall = this.offer.tools.length > 0 ? ', or ask for a tool' : '';
      refuse('The reply is empty.', `Write a text${orCall}.`);
    }
    const tool_calls = this.calls.map(({ name, given }) => ({
      id: '',
      name,
      arguments: given.read(),
    }));
    return { kind: 'reply', text, reasoning: '', tool_calls };
  }

  #call(name: string, given?: JsonValue): CallDraft {
    const schema = this.offer.tools.find((tool) => tool.name === name)?.parameters;
    return { name, given: new ValueDraft(schema, given) };
  }
}
