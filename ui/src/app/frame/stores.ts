// The stores that show a run. The window and an exported page both begin with these.
// A store takes those that it needs from the context, so it is made after them.

import { callThrough } from '../../api/call';
import type { Host } from '../../api/host';
import { Catalog } from '../../kit/state/catalog.svelte';
import {
  setCall,
  setCatalog,
  setHost,
  setLibraryNews,
  setProblems,
  setRouter,
  setToast,
} from '../../kit/state/context';
import { LibraryNews } from '../../kit/state/library-news.svelte';
import { Problems } from '../../kit/state/problems.svelte';
import { Router } from '../../kit/state/router.svelte';
import { Toast } from '../../kit/state/toast.svelte';
import {
  setCursor,
  setDiffs,
  setLineup,
  setModelCalls,
  setNavigator,
  setPauses,
  setQuestion,
  setRunner,
  setSeat,
  setVerdicts,
  setViewer,
} from '../../run/state/context';
import { Cursor } from '../../run/state/cursor.svelte';
import { Diffs } from '../../run/state/diffs.svelte';
import type { Lane } from '../../run/state/lane.svelte';
import { Lineup } from '../../run/state/lineup.svelte';
import { ModelCalls } from '../../run/state/model-calls';
import { Navigator } from '../../run/state/navigator';
import { Pauses } from '../../run/state/pauses.svelte';
import { QuestionForm } from '../../run/state/question.svelte';
import { Runner } from '../../run/state/runner.svelte';
import { Seat } from '../../run/state/seat.svelte';
import { Verdicts } from '../../run/state/verdicts.svelte';
import { Viewer } from '../../run/state/viewer.svelte';
import { Connection, setConnection } from './connection.svelte';
import { OpenDialogs, setOpenDialogs } from './open-dialogs.svelte';
import { setTheme, Theme } from './theme.svelte';

/** To be called while the root component starts. `reachIn` gives how far the cursor may go in a lane. */
export function provideViewingStores(host: Host, reachIn = (lane: Lane) => lane.moments.length) {
  setHost(host);
  const call = setCall(callThrough(host));
  const catalog = setCatalog(new Catalog(call));
  setLibraryNews(new LibraryNews());
  setProblems(new Problems());
  setRouter(new Router());
  setToast(new Toast());

  const viewer = setViewer(new Viewer(call));
  setCursor(
    new Cursor(
      () => viewer.lanes.map(reachIn),
      () => viewer.isPartial,
    ),
  );
  setSeat(new Seat());
  setPauses(new Pauses());
  const question = setQuestion(new QuestionForm(() => catalog.overview?.scenarios ?? []));
  setLineup(
    new Lineup({
      overview: () => catalog.overview,
      scenario: () => question.scenario,
      changeSettings: (change) => catalog.changeSettings(change),
    }),
  );
  setNavigator(new Navigator((): boolean => runner.isStarting));
  const runner = setRunner(new Runner());
  setVerdicts(new Verdicts());
  setModelCalls(new ModelCalls(call));
  setDiffs(new Diffs());

  setTheme(new Theme());
  setOpenDialogs(new OpenDialogs());
  setConnection(new Connection());
}
