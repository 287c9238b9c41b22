// Makes the window's stores, each from those that it needs.

import type { Host } from '../../api/host';
import { Exporter, setExporter } from '../../features/exporting/exporter.svelte';
import { Importer, setImporter } from '../../features/importing/importer.svelte';
import { AudienceRecord, setAudience } from '../../features/lessons/audience.svelte';
import { Lessons, setLessons } from '../../features/lessons/lessons.svelte';
import { Rerun } from '../../features/lessons/rerun.svelte';
import { Library, setLibrary } from '../../features/library/library.svelte';
import { Packs, setPacks } from '../../features/packs/packs.svelte';
import { Clicker, setClicker } from '../../features/presenting/clicker';
import { setStage, Stage } from '../../features/presenting/stage.svelte';
import { setUnderstudy, Understudy } from '../../features/presenting/understudy.svelte';
import { setTalk, Talk } from '../../features/talk/talk.svelte';
import { setTrials, Trials } from '../../features/trials/state/trials.svelte';
import {
  getCall,
  getCatalog,
  getLibraryNews,
  getProblems,
  getRouter,
  getToast,
  setTeaching,
} from '../../kit/state/context';
import {
  getCursor,
  getLineup,
  getNavigator,
  getPauses,
  getQuestion,
  getRunner,
  getVerdicts,
  getViewer,
} from '../../run/state/context';
import { LateFacts, setLateFacts } from '../../screens/compare/ask/late-facts.svelte';
import { Receiver, setReceiver } from '../../screens/receiver/receiver.svelte';
import { setWorkshop, Workshop } from '../../screens/workshop/state/workshop.svelte';
import { provideViewingStores } from '../frame/stores';

/** To be called while the root component starts. */
export function provideWindowStores(host: Host): void {
  provideViewingStores(host, (lane): number => lessons.reachIn(lane));
  const [call, catalog, libraryNews] = [getCall(), getCatalog(), getLibraryNews()];
  const [problems, router, toast] = [getProblems(), getRouter(), getToast()];
  const [viewer, cursor, navigator] = [getViewer(), getCursor(), getNavigator()];
  const [question, lineup, runner, pauses] = [getQuestion(), getLineup(), getRunner(), getPauses()];

  setLateFacts(new LateFacts({ viewer, question, verdicts: getVerdicts() }));
  setLibrary(new Library({ call, libraryNews, router, viewer, navigator }));
  setImporter(new Importer({ call, libraryNews, problems, toast, navigator }));
  setExporter(new Exporter({ catalog, problems, router, viewer }));
  setReceiver(new Receiver(call));
  const trials = setTrials(
    new Trials({
      call,
      catalog,
      libraryNews,
      problems,
      router,
      toast,
      viewer,
      navigator,
      question,
      lineup,
    }),
  );

  const audience = setAudience(new AudienceRecord(call));
  const rerun = new Rerun({ problems, router, viewer, cursor, pauses, lineup, runner });
  const lessons = setLessons(
    new Lessons({ call, problems, router, viewer, cursor, navigator, audience, rerun }),
  );
  const leaveLesson = () => lessons.current && lessons.close();
  setWorkshop(
    new Workshop({
      call,
      catalog,
      router,
      viewer,
      navigator,
      question,
      lineup,
      runner,
      leaveLesson,
    }),
  );
  const onLoaded = () => Promise.all([catalog.refresh(), lessons.reloadShelf()]);
  setPacks(new Packs({ call, problems, toast, onLoaded }));

  const talk = setTalk(new Talk(call, toast));
  const onStage = { problems, router, viewer, cursor, navigator, lessons };
  const stage = setStage(
    new Stage({ ...onStage, toast, trials, talk, fullScreen: host.fullScreen }),
  );
  setUnderstudy(new Understudy({ ...onStage, call, stage }));
  setClicker(new Clicker({ ...onStage, talk, stage }));

  setTeaching({
    get isPresenting() {
      return stage.isOn;
    },
    get inLesson() {
      return lessons.current !== null;
    },
    get isPredicting() {
      return lessons.isPredicting;
    },
    get hidesAhead() {
      return stage.isOn || lessons.isPredicting;
    },
  });
}
