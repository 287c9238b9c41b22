<!-- In Compare, above a run that was opened from a mark: the way back, and the mark's other runs. -->
<script lang="ts">
  import Icon from '../../../kit/parts/Icon.svelte';
  import { getProblems } from '../../../kit/state/context';
  import { number } from '../../../kit/text/format';
  import { getViewer } from '../../../run/state/context';
  import { getTrials } from '../state/trials.svelte';

  const trials = getTrials();
  const viewer = getViewer();
  const { attempt } = getProblems();
  const listing = $derived(trials.visited);
  // While the next run opens, the bar stays, and so does the focus in it.
  const isOfListing = $derived(
    listing?.marks.some(({ comparison }) => comparison === viewer.comparison?.id),
  );

  function move(by: number) {
    if (listing) void attempt(() => trials.openRun(listing, listing.at + by));
  }
</script>

{#if listing && isOfListing}
  <nav class="line small" aria-label="Runs of the trials">
    <button class="button slim" onclick={() => trials.goBack()}>
      <Icon name="previous" />Back to the trials
    </button>
    <strong class="one-line bold">{listing.title}</strong>
    {#if listing.marks.length > 1}
      <span class="muted">Run {number(listing.at + 1)} of {number(listing.marks.length)}</span>
      <button class="button slim quiet" disabled={listing.at === 0} onclick={() => move(-1)}>
        Previous run
      </button>
      <button
        class="button slim quiet"
        disabled={listing.at === listing.marks.length - 1}
        onclick={() => move(1)}
      >
        Next run
      </button>
    {/if}
  </nav>
{/if}

<style>
  nav {
    flex-wrap: nowrap;
  }

  span {
    white-space: nowrap;
  }
</style>
