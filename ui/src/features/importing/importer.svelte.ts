import { createContext } from 'svelte';
import type { Parcel } from '../../api/host';
import { toProblem } from '../../api/problem';
import type { ImportedFile, ImportProgress, ImportReport } from '../../api/types';
import { getCall, getLibraryNews, getProblems, getToast } from '../../kit/state/context';
import { getNavigator } from '../../run/state/context';
import { needsAttention, onlyComparison, summarise } from './report';

/** Imports what it is given, in order. What is added meanwhile joins the same report. */
export class Importer {
  /** Whether its dialog is open. An import goes on without it. */
  isShown = $state(false);
  /** `null` unless an import is under way. */
  progress = $state.raw<ImportProgress | null>(null);
  cancelling = $state(false);
  report = $state.raw<ImportReport | null>(null);

  readonly #call = getCall();
  readonly #libraryNews = getLibraryNews();
  readonly #problems = getProblems();
  readonly #toast = getToast();
  readonly #navigator = getNavigator();
  #waiting: Parcel[] = [];
  #files: ImportedFile[] = [];

  show(): void {
    this.report = null;
    this.isShown = true;
  }

  /** Without any parcel, nothing was tried, and so the problem on screen stays. */
  take(parcels: Promise<Parcel[]>): void {
    const { attempt, inBackground } = this.#problems;
    const add = async (found: Parcel[]) => {
      if (found.length > 0) await attempt(() => this.#add(found));
    };
    inBackground(parcels.then(add));
  }

  async cancel(): Promise<void> {
    if (!this.progress) return;
    this.cancelling = true;
    await this.#call({ command: 'cancel_import', id: this.progress.id });
  }

  receive(progress: ImportProgress): void {
    if (progress.id !== this.progress?.id) return;
    this.progress = this.#amongAll(progress);
    // A cancel during an upload came before the engine knew of the import.
    if (this.cancelling) this.cancel().catch(() => undefined);
  }

  async #add(parcels: Parcel[]): Promise<void> {
    this.#waiting = this.#waiting.concat(parcels);
    this.show();
    if (this.progress) return;

    this.#files = [];
    let isWorthShowing = false;
    // The progress stays while a run is being opened, and more may be dropped meanwhile.
    while (this.#waiting.length > 0) {
      const report = await this.#sendAll();
      isWorthShowing = await this.#finish(report);
      this.report = report;
    }
    this.progress = null;
    this.cancelling = false;
    this.isShown = isWorthShowing;
  }

  /** Opens a run that came alone. Gives whether the report has more to say than the screen then does. */
  async #finish(report: ImportReport): Promise<boolean> {
    this.#libraryNews.changes += 1;
    const only = onlyComparison(report);
    // Whoever has closed the dialog is busy with something else by now.
    if (!only || !this.isShown) {
      this.#problems.inBackground(this.#navigator.reloadImported());
      return true;
    }
    await this.#problems.attempt(() => this.#navigator.showComparison(only));
    if (report.files.some(needsAttention)) return true;
    this.#toast.say(summarise(report));
    return false;
  }

  async #sendAll(): Promise<ImportReport> {
    let cancelled = false;
    for (let parcel; !this.cancelling && (parcel = this.#waiting.shift());) {
      const report = await this.#send(parcel);
      this.#files = this.#files.concat(report.files);
      cancelled ||= report.cancelled;
    }
    cancelled ||= this.#waiting.splice(0).length > 0;
    this.cancelling = false;
    return { files: this.#files, cancelled };
  }

  async #send({ name, send }: Parcel): Promise<ImportReport> {
    const id = crypto.getRandomValues(new Uint32Array(2)).join('-');
    const progress = { stage: 'reading', bytes: 0 } as const;
    this.progress = this.#amongAll({ id, name, file: 1, files: 1, size: null, progress });
    try {
      return await send(id);
    } catch (thrown) {
      const nothing = { format: null, added: 0, updated: 0, unchanged: 0, comparison: null };
      const file = { ...nothing, name, warnings: [], error: toProblem(thrown) };
      return { files: [file], cancelled: false };
    }
  }

  /** The engine counts only the files of the parcel that it has. */
  #amongAll(progress: ImportProgress): ImportProgress {
    const done = this.#files.length;
    const files = done + progress.files + this.#waiting.length;
    return { ...progress, file: done + progress.file, files };
  }
}

export const [getImporter, setImporter] = createContext<Importer>();
