import { createContext } from 'svelte';
import { MediaQuery } from 'svelte/reactivity';
import { recall, remember } from '../../kit/state/preferences';

const KEY = 'passlight-theme';

/** Light or dark. It follows the system until the user chooses the other. */
export class Theme {
  readonly #systemIsDark = new MediaQuery('(prefers-color-scheme: dark)');
  #chosen = $state(recall(KEY));

  get current(): string {
    return this.#chosen ?? this.#system;
  }

  get other(): string {
    return this.current === 'dark' ? 'light' : 'dark';
  }

  /** Going back to the system's theme also goes back to following it. */
  toggle(): void {
    this.#chosen = this.other === this.#system ? null : this.other;
    remember(KEY, this.#chosen);
  }

  get #system(): string {
    return this.#systemIsDark.current ? 'dark' : 'light';
  }
}

export const [getTheme, setTheme] = createContext<Theme>();
