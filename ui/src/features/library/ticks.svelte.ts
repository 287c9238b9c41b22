/** The ids of the selected comparisons. There can be 100,000, so it is one value and not a signal each. */
export class Ticks {
  ids = $state.raw<string[]>([]);

  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is replaced, never changed
  readonly #lookup: ReadonlySet<string> = $derived(new Set(this.ids));

  has(id: string): boolean {
    return this.#lookup.has(id);
  }

  keepOnly(ids: string[]): void {
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it lives for this call alone
    const listed = new Set(ids);
    this.ids = this.ids.filter((id) => listed.has(id));
  }

  toggle(id: string): void {
    this.ids = this.has(id) ? this.ids.filter((other) => other !== id) : [...this.ids, id];
  }
}
