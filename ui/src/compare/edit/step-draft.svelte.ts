import type { Edit, ModelCall, Setup, Step, ToolSpec } from '../../api/types';
import { refuse } from '../../text/typed';
import { jsonOf } from '../facts/form';
import type { EditKind } from './kinds';
import { MessagesDraft } from './messages-draft.svelte';
import { offerOf } from './offer';
import { ReplyDraft } from './reply-draft.svelte';
import { isSame } from './same';
import { ValueDraft, written } from './value-draft.svelte';

interface Subject {
  step: Step;
  setup: Setup;
  /** For a model's step. */
  call: ModelCall | null;
  /** For a tool's step, if the scenario still has that tool. */
  tool: ToolSpec | undefined;
}

/** Every edit of one step, each filled in with what the step has. One of them is sent. */
export class StepDraft {
  readonly step: Step;
  readonly messages: MessagesDraft | null;
  readonly reply: ReplyDraft | null;
  readonly given: ValueDraft | null;
  code: string;
  result: string;
  resultIs: 'json' | 'text';
  error: string;

  readonly #untouched: Partial<Record<EditKind, Edit>>;

  constructor({ step, setup, call, tool }: Subject) {
    const { action, result } = step;
    this.step = step;
    this.messages = call && new MessagesDraft(call.stack ?? call.messages);
    this.reply = call && new ReplyDraft(offerOf(call, setup), step.reply);
    this.given = action.kind === 'tool' ? new ValueDraft(tool?.parameters, action.arguments) : null;
    this.code = $state(action.kind === 'code' ? action.source : '');
    this.resultIs = $state(action.kind === 'tool' && typeof result !== 'string' ? 'json' : 'text');
    this.result = $state(
      typeof result === 'string' ? result : result === null ? '' : written(result),
    );
    this.error = $state(step.error?.cause ?? '');

    const attempt = (kind: EditKind) => {
      try {
        return this.read(kind);
      } catch {
        return undefined;
      }
    };
    this.#untouched = {
      messages: attempt('messages'),
      arguments: attempt('arguments'),
      code: attempt('code'),
      // The output of a step that failed is new even as it stands.
      reply: step.reply && !step.error ? attempt('reply') : undefined,
      result: result !== null && !step.error ? attempt('result') : undefined,
      error: attempt('error'),
    };
  }

  /** Throws a Problem for what cannot be read. */
  read(kind: EditKind): Edit {
    if (kind === 'messages' && this.messages) return this.messages.read();
    if (kind === 'reply' && this.reply) return this.reply.read();
    if (kind === 'arguments' && this.given) return { kind, arguments: this.given.read() };
    if (kind === 'code') return { kind, source: this.code };
    if (kind === 'result') {
      return {
        kind,
        value: this.resultIs === 'json' ? jsonOf('result', this.result) : this.result,
      };
    }
    if (!this.error.trim()) refuse('The error has no words.', 'Say what went wrong.');
    return { kind: 'error', message: this.error };
  }

  /** `null` if nothing was changed, so that the step is not marked as edited for nothing. */
  change(kind: EditKind): Edit | null {
    const edit = this.read(kind);
    return isSame(edit, this.#untouched[kind]) ? null : edit;
  }
}
