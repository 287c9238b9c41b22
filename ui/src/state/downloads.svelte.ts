import { SvelteMap } from 'svelte/reactivity';
import type { Download, Preparation, Problem } from '../api/types';

/** The downloads of local models, by spec. They go on whichever screen is shown. */
export class Downloads {
  readonly going = new SvelteMap<string, Preparation>();
  readonly failed = new SvelteMap<string, Problem>();

  /** A download that has ended stays until the next overview, which tells what it left. */
  receive({ spec, state }: Download): void {
    if (state.state === 'going') this.going.set(spec, state.preparation);
    if (state.state === 'failed') this.failed.set(spec, state.problem);
    else this.failed.delete(spec);
  }

  /** Takes an overview's word for which ones are going. */
  catchUp(downloads: Download[]): void {
    this.going.clear();
    downloads.forEach((download) => this.receive(download));
  }
}
