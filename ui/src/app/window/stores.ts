// Makes the window's stores. Each takes those that it needs from the context, so the order matters.

import type { Host } from '../../api/host';
import { Exporter, setExporter } from '../../features/exporting/exporter.svelte';
import { Importer, setImporter } from '../../features/importing/importer.svelte';
import { AudienceRecord, setAudience } from '../../features/lessons/audience.svelte';
import { Lessons, setLessons } from '../../features/lessons/lessons.svelte';
import { Library, setLibrary } from '../../features/library/library.svelte';
import { Packs, setPacks } from '../../features/packs/packs.svelte';
import { Clicker, setClicker } from '../../features/presenting/clicker';
import { setStage, Stage } from '../../features/presenting/stage.svelte';
import { setUnderstudy, Understudy } from '../../features/presenting/understudy.svelte';
import { setTalk, Talk } from '../../features/talk/talk.svelte';
import { setTrials, Trials } from '../../features/trials/state/trials.svelte';
import { getCall, setTeaching } from '../../kit/state/context';
import { LateFacts, setLateFacts } from '../../screens/compare/ask/late-facts.svelte';
import { Receiver, setReceiver } from '../../screens/receiver/receiver.svelte';
import { setWorkshop, Workshop } from '../../screens/workshop/state/workshop.svelte';
import { provideViewingStores } from '../frame/stores';

/** To be called while the root component starts. */
export function provideWindowStores(host: Host): void {
  provideViewingStores(host, (lane): number => lessons.reachIn(lane));

  setLateFacts(new LateFacts());
  setLibrary(new Library());
  setImporter(new Importer());
  setExporter(new Exporter());
  setReceiver(new Receiver(getCall()));
  setTrials(new Trials());

  setAudience(new AudienceRecord());
  const lessons = setLessons(new Lessons());
  setWorkshop(new Workshop());
  setPacks(new Packs());

  setTalk(new Talk());
  const stage = setStage(new Stage());
  setUnderstudy(new Understudy());
  setClicker(new Clicker());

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
