import { createContext } from 'svelte';
import { oneAtATime } from '../../api/one-at-a-time';
import { toProblem } from '../../api/problem';
import type { Problem, TalkItem } from '../../api/types';
import { getCall, getToast } from '../../kit/state/context';
import { count } from '../../kit/text/format';
import { catchUp, counterpart } from './merged';

const RETRY_MS = 2000;

/** An item of the running order. Its key stays with it when it is moved or edited. */
export type Item = TalkItem & { key: number };

const withoutKeys = (items: Item[]): TalkItem[] =>
  items.map(({ title, subject, notes }) => ({ title, subject, notes }));

/** The speaker's running order and pinned rehearsals. */
export class Talk {
  items = $state.raw<Item[]>([]);
  /** The ids of the pinned comparisons, oldest first. */
  rehearsals = $state.raw<string[]>([]);
  isLoaded = $state(false);
  /** Why the latest edits are not saved yet. */
  trouble = $state.raw<Problem | null>(null);

  /** The items as they were last loaded or saved. The engine merges from these. */
  #saved = $state.raw(this.items);
  #retry: ReturnType<typeof setTimeout> | undefined;
  readonly #call = getCall();
  readonly #toast = getToast();
  #keys = 0;
  #loading: Promise<void> | undefined;

  get isSaved(): boolean {
    return this.items === this.#saved;
  }

  /** Reads it the first time. Rejects with a Problem, and then tries again when next asked. */
  load(): Promise<void> {
    return (this.#loading ??= this.#read().catch((thrown) => {
      this.#loading = undefined;
      throw thrown;
    }));
  }

  async add(...more: Omit<TalkItem, 'notes'>[]): Promise<void> {
    await this.load();
    const added = more.map(({ title, subject }) => ({
      title,
      subject,
      notes: '',
      key: this.#keys++,
    }));
    await this.#change([...this.items, ...added]);
    const outcome = this.trouble ? 'Added, but not saved yet' : 'Added';
    this.#toast.say(`${outcome}. The running order has ${count(this.items.length, 'item')}.`);
  }

  edit(key: number, change: Partial<TalkItem>): Promise<void> {
    return this.#change(
      this.items.map((item) => (item.key === key ? { ...item, ...change } : item)),
    );
  }

  /** Moves an item, or puts back one that was removed. */
  place(item: Item, index: number): Promise<void> {
    const others = this.items.filter(({ key }) => key !== item.key);
    return this.#change([...others.slice(0, index), item, ...others.slice(index)]);
  }

  remove(key: number): Promise<void> {
    return this.#change(this.items.filter((item) => item.key !== key));
  }

  async pin(comparison: string, pinned: boolean): Promise<void> {
    await this.#call({ command: 'pin_rehearsal', comparison, pinned });
    this.rehearsals = (await this.#call({ command: 'talk' })).rehearsals;
  }

  async #read(): Promise<void> {
    const { items, rehearsals } = await this.#call({ command: 'talk' });
    this.items = items.map((item) => ({ ...item, key: this.#keys++ }));
    this.#saved = this.items;
    this.rehearsals = rehearsals;
    this.isLoaded = true;
  }

  #takeIn(merged: TalkItem[], sent: Item[]): void {
    if (this.items === sent) {
      const keyOf = (item: TalkItem) => counterpart(item, merged, sent)?.key ?? this.#keys++;
      this.items = this.#saved = merged.map((item) => ({ ...item, key: keyOf(item) }));
    } else {
      const { items, base } = catchUp(this.items, sent, merged);
      [this.items, this.#saved] = [items, base];
    }
  }

  #change(items: Item[]): Promise<void> {
    this.items = items;
    return this.#save();
  }

  /**
   * The one place that saves. An older order must not overtake a newer one. It never rejects:
   * the edits stay here, and it tries again until they are saved.
   */
  readonly #save = oneAtATime(async () => {
    clearTimeout(this.#retry);
    const sent = this.items;
    const [items, base] = [withoutKeys(sent), withoutKeys(this.#saved)];
    try {
      this.#takeIn(await this.#call({ command: 'save_running_order', items, base }), sent);
      this.trouble = null;
    } catch (thrown) {
      this.trouble = toProblem(thrown);
      this.#retry = setTimeout(this.#save, RETRY_MS);
    }
  });
}

export const [getTalk, setTalk] = createContext<Talk>();
