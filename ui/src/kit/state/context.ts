// How a component gets the stores of this folder. `app/` makes them, and calls the setters.

import { createContext } from 'svelte';
import type { Call } from '../../api/call';
import type { Host } from '../../api/host';
import type { Overview } from '../../api/types';
import type { Catalog } from './catalog.svelte';
import type { LibraryNews } from './library-news.svelte';
import type { Problems } from './problems.svelte';
import type { Router } from './router.svelte';
import type { Toast } from './toast.svelte';

export const [getHost, setHost] = createContext<Host>();
export const [getCall, setCall] = createContext<Call>();
export const [getCatalog, setCatalog] = createContext<Catalog>();
export const [getLibraryNews, setLibraryNews] = createContext<LibraryNews>();
export const [getProblems, setProblems] = createContext<Problems>();
export const [getRouter, setRouter] = createContext<Router>();
export const [getToast, setToast] = createContext<Toast>();

/** What a lesson or a talk asks of whatever is on screen. */
export interface Teaching {
  readonly isPresenting: boolean;
  readonly inLesson: boolean;
  readonly isPredicting: boolean;
  /** Whether steps, verdicts and scores stay hidden until they are reached. */
  readonly hidesAhead: boolean;
}

export const [getTeaching, setTeaching] = createContext<Teaching>();

/** For `$derived`, in a screen or a dialog. None is shown before the overview has arrived. */
export function getOverview(): Overview {
  const { overview } = getCatalog();
  if (!overview) throw new Error('The overview has not arrived yet.');
  return overview;
}
