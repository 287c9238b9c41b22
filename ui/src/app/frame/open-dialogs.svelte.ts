import { createContext } from 'svelte';

/** The dialogs that both the top bar and the desktop window's menu can open. */
export class OpenDialogs {
  keys = $state(false);
  setup = $state(false);
}

export const [getOpenDialogs, setOpenDialogs] = createContext<OpenDialogs>();
