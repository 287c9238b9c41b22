// How a component gets the stores of this folder. `app/` makes them, and calls the setters.

import { createContext } from 'svelte';
import type { Cursor } from './cursor.svelte';
import type { Diffs } from './diffs.svelte';
import type { Lineup } from './lineup.svelte';
import type { ModelCalls } from './model-calls';
import type { Navigator } from './navigator';
import type { Pauses } from './pauses.svelte';
import type { QuestionForm } from './question.svelte';
import type { Runner } from './runner.svelte';
import type { Seat } from './seat.svelte';
import type { Verdicts } from './verdicts.svelte';
import type { Viewer } from './viewer.svelte';

export const [getCursor, setCursor] = createContext<Cursor>();
export const [getDiffs, setDiffs] = createContext<Diffs>();
export const [getLineup, setLineup] = createContext<Lineup>();
export const [getModelCalls, setModelCalls] = createContext<ModelCalls>();
export const [getNavigator, setNavigator] = createContext<Navigator>();
export const [getPauses, setPauses] = createContext<Pauses>();
export const [getQuestion, setQuestion] = createContext<QuestionForm>();
export const [getRunner, setRunner] = createContext<Runner>();
export const [getSeat, setSeat] = createContext<Seat>();
export const [getVerdicts, setVerdicts] = createContext<Verdicts>();
export const [getViewer, setViewer] = createContext<Viewer>();
