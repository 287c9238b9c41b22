import { refuse } from '../../../api/problem';
import type { Edit, ModelCall, Setup, Step, ToolSpec } from '../../../api/types';
import { list } from '../../../kit/text/format';
import { isSame } from '../../../kit/text/same';
import { jsonOf } from '../../facts/form';
import { editsOf, titleOfEdit, type EditKind } from './kinds';
import { MessagesDraft } from './messages-draft.svelte';
import { offerOf } from './offer';
import { ReplyDraft } from './reply-draft.svelte';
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
  messages = $state.raw<MessagesDraft | null>(null);
  reply = $state.raw<ReplyDraft | null>(null);
  given = $state.raw<ValueDraft | null>(null);
  code = $state('');
  result = $state('');
  resultIs = $state<'json' | 'text'>('text');
  error = $state('');

  readonly #subject: Subject;
  readonly #untouched: Partial<Record<EditKind, unknown>> = {};

  constructor(subject: Subject) {
    this.step = subject.step;
    this.#subject = subject;
    for (const kind of editsOf(this.step, 'fork')) {
      this.undo(kind);
      this.#untouched[kind] = this.#contentOf(kind);
    }
  }

  /** The kinds that the user has changed. */
  get edited(): EditKind[] {
    return editsOf(this.step, 'fork').filter((kind) => this.#isEdited(kind));
  }

  /** Fills in what the step has. */
  undo(kind: EditKind): void {
    const { step, setup, call, tool } = this.#subject;
    const { action, result } = step;
    if (kind === 'messages' && call) this.messages = new MessagesDraft(call.stack ?? call.messages);
    if (kind === 'reply' && call) this.reply = new ReplyDraft(offerOf(call, setup), step.reply);
    if (kind === 'arguments' && action.kind === 'tool')
      this.given = new ValueDraft(tool?.parameters, action.arguments);
    if (kind === 'code' && action.kind === 'code') this.code = action.source;
    if (kind === 'error') this.error = step.error?.cause ?? '';
    if (kind === 'result') {
      this.resultIs = action.kind === 'tool' && typeof result !== 'string' ? 'json' : 'text';
      this.result = typeof result === 'string' ? result : result === null ? '' : written(result);
    }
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

  /**
   * The one edit, whichever tab is `shown`. `null` if nothing was changed, so that the step is not
   * marked as edited for nothing. Throws a Problem if there are several.
   */
  change(shown: EditKind): Edit | null {
    const { edited } = this;
    if (edited.length > 1) {
      const titles = edited.map((kind) => `“${titleOfEdit(kind, this.step)}”`);
      refuse(`There are edits under ${list(titles)}.`, 'A step takes one. Undo the others.');
    }
    const edit = this.read(edited[0] ?? shown);
    return edited.length > 0 || this.#isLacking(shown) ? edit : null;
  }

  /** The output of a step that has none, or that failed, is new even as it stands. */
  #isLacking(kind: EditKind): boolean {
    const { reply, result, error } = this.step;
    if (kind === 'reply') return !reply || Boolean(error);
    return kind === 'result' && (result === null || Boolean(error));
  }

  #isEdited(kind: EditKind): boolean {
    return !isSame(this.#contentOf(kind), this.#untouched[kind]);
  }

  /** What it reads as, so that a change of layout is none. If it cannot be read, what is typed. */
  #contentOf(kind: EditKind): unknown {
    try {
      return this.read(kind);
    } catch {
      if (kind === 'reply') return this.reply?.typed;
      if (kind === 'arguments') return this.given?.typed;
      return kind === 'result' ? this.result : '';
    }
  }
}
