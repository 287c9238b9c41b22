import type { JsonValue, TomlStep } from '../../../api/types';
import { fieldsOf, inline, itemsOf } from '../../../kit/text/json';
import { valueAt } from './edits';
import type { Forms } from './forms.svelte';

/** A place in scenario.toml, for a form to read and write. It need not hold anything yet. */
export class Spot {
  readonly #forms: Forms;
  readonly #path: TomlStep[];

  constructor(forms: Forms, path: TomlStep[] = []) {
    this.#forms = forms;
    this.#path = path;
  }

  at(...steps: TomlStep[]): Spot {
    return new Spot(this.#forms, [...this.#path, ...steps]);
  }

  get value(): JsonValue {
    return valueAt(this.#forms.document, this.#path);
  }

  get exists(): boolean {
    return this.value !== null;
  }

  get text(): string {
    const value = this.value ?? '';
    return typeof value === 'string' ? value : JSON.stringify(value);
  }

  /** A list of names. */
  get names(): string[] {
    return itemsOf(this.value).map(inline);
  }

  get items(): Spot[] {
    return itemsOf(this.value).map((_, place) => this.at(place));
  }

  get keys(): string[] {
    return fieldsOf(this.value)?.map(([key]) => key) ?? [];
  }

  /** A null takes it away. */
  set(value: JsonValue): void {
    if (value !== null || this.exists) this.#forms.edit([{ edit: 'set', path: this.#path, value }]);
  }

  /** An empty list is left out of the file. */
  setNames(names: string[]): void {
    this.set(names.length > 0 ? names : null);
  }

  append(...values: JsonValue[]): void {
    this.#forms.edit(values.map((value) => ({ edit: 'append', path: this.#path, value })));
  }

  swap(first: number, second: number): void {
    this.#forms.edit([{ edit: 'swap', path: this.#path, first, second }]);
  }

  /** Its key keeps its place in the table. */
  rename(to: string): void {
    this.#forms.edit([{ edit: 'rename', path: this.#path, to }]);
  }

  /** Takes it away, in a way that can be undone. `what` names it, as in "the stage “read”". */
  remove(what: string): Promise<void> {
    return this.#forms.undoably(`Removed ${what}.`, () => this.set(null));
  }
}
