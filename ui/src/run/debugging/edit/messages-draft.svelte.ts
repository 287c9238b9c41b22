import type { Edit, Message, Role } from '../../../api/types';

interface MessageDraft {
  /** As the bot wrote it, or as it was added. */
  readonly first: Message;
  text: string;
  removed: boolean;
  added: boolean;
}

/** A stack as the user rewrites it. */
export class MessagesDraft {
  entries: MessageDraft[];

  constructor(stack: Message[]) {
    this.entries = $state(
      stack.map((first) => ({ first, text: first.text, removed: false, added: false })),
    );
  }

  /** A call and its results stand or fall together, since a stack with only one of them is unsound. */
  toggle(index: number): void {
    const entry = this.entries[index];
    if (!entry) return;
    if (entry.added) return void this.entries.splice(index, 1);
    const removed = !entry.removed;
    for (const each of this.#exchangeAround(index)) each.removed = removed;
  }

  add(role: Role): void {
    const empty = { text: '', reasoning: '', tool_calls: [], call_id: null, raw: null };
    const first: Message = { role, author: 'you', example: false, ...empty };
    this.entries.push({ first, text: '', removed: false, added: true });
  }

  /** What was not touched goes back as it came, so that it keeps its author. */
  read(): Edit {
    const messages = this.entries
      .filter(({ removed, added, text }) => !removed && !(added && !text.trim()))
      // The model's exact words would be sent in place of the new ones.
      .map(({ first, text }) => (text === first.text ? first : { ...first, text, raw: null }));
    return { kind: 'messages', messages };
  }

  #exchangeAround(index: number): MessageDraft[] {
    const isResult = (at: number) => this.entries[at]?.first.role === 'tool';
    let [start, end] = [index, index + 1];
    while (start > 0 && isResult(start)) start--;
    while (isResult(end)) end++;
    return this.entries.slice(start, end);
  }
}
