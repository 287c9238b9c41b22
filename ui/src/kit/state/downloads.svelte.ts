import { SvelteMap } from 'svelte/reactivity';
import type { Download, Preparation, Problem } from '../../api/types';

/** The downloads of local models, by spec. They go on whichever screen is shown. */
export class Downloads {
  readonly going = new SvelteMap<string, Preparation>();
  readonly failed = new SvelteMap<string, Problem>();

  /** How many updates have come. */
  heard = 0;
  /** By spec, the number of its latest update. */
  readonly #heardAt = new SvelteMap<string, number>();

  /** A download that has ended stays until the next overview, which tells what it left. */
  receive(download: Download): void {
    this.#heardAt.set(download.spec, ++this.heard);
    this.#show(download);
  }

  /**
   * Takes an overview's word for which ones are going. It was asked for after `heard` updates, and
   * a later update may know better, although it came first.
   */
  catchUp(downloads: Download[], heard: number): void {
    const isCurrent = (spec: string) => (this.#heardAt.get(spec) ?? 0) <= heard;
    for (const spec of [...this.going.keys()].filter(isCurrent)) this.going.delete(spec);
    for (const download of downloads) if (isCurrent(download.spec)) this.#show(download);
  }

  #show({ spec, state }: Download): void {
    if (state.state === 'going') this.going.set(spec, state.preparation);
    if (state.state === 'failed') this.failed.set(spec, state.problem);
    else this.failed.delete(spec);
  }
}
