<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { Ticks } from '../../features/library/ticks.svelte';
  import TalkWarning from '../../features/talk/TalkWarning.svelte';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import ProgressBar from '../../kit/parts/ProgressBar.svelte';
  import { getCall, getLibraryNews, getProblems, getToast } from '../../kit/state/context';
  import { count, number } from '../../kit/text/format';
  import { getNavigator } from '../../run/state/context';

  /** Between two batches the progress moves, and a cancel takes hold. */
  const BATCH = 1000;

  let { ticks, onclose }: { ticks: Ticks; onclose: () => void } = $props();

  const call = getCall();
  const libraryNews = getLibraryNews();
  const navigator = getNavigator();
  const toast = getToast();
  const { inBackground } = getProblems();

  const chosen = untrack(() => ticks.ids);
  let deleted = $state(0);
  let isWorking = $state(false);
  let isCancelled = false;

  onDestroy(() => (isCancelled = true));

  async function run() {
    // The props are gone once the dialog is, and that may be before the last batch has ended.
    const selection = ticks;
    let hasRemains = false;
    isWorking = true;
    try {
      while (deleted < chosen.length && !isCancelled) {
        const comparisons = chosen.slice(deleted, deleted + BATCH);
        // Erasing what is left of them rewrites the library, so it is done once, at the end.
        const more_follow = deleted + comparisons.length < chosen.length;
        await call({ command: 'delete', comparisons, more_follow });
        hasRemains = more_follow;
        deleted += comparisons.length;
      }
      toast.say(`Deleted ${count(deleted, 'comparison')}.`);
    } finally {
      if (hasRemains) inBackground(call({ command: 'delete', comparisons: [] }));
      isWorking = false;
      selection.ids = chosen.slice(deleted);
      libraryNews.changes += 1;
      await navigator.leaveDeleted(chosen.slice(0, deleted));
    }
  }
</script>

<Dialog
  title="Delete {count(chosen.length, 'comparison')}?"
  action={{ label: 'Delete', run }}
  {onclose}
>
  {#if isWorking}
    <ProgressBar label="Deleting" share={deleted / chosen.length} />
    <p class="muted">{number(deleted)} deleted so far. Cancel keeps the rest.</p>
  {:else}
    <TalkWarning comparisons={chosen} />
    <p class="muted">Their notes and tags go with them. This cannot be undone.</p>
  {/if}
</Dialog>
