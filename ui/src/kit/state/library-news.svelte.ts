/** Counts what happens to saved runs, so that a list of them knows when it is stale. */
export class LibraryNews {
  runsEnded = $state(0);
  /** All the rest: imports, received spans, labels and deletions. */
  changes = $state(0);
}
