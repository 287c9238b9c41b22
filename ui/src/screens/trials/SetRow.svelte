<script lang="ts">
  import type { TrialSet } from '../../api/types';
  import { getTrials } from '../../features/trials/state/trials.svelte';
  import { runsLeft, runsOf } from '../../features/trials/words';
  import Icon from '../../kit/parts/Icon.svelte';
  import ProgressBar from '../../kit/parts/ProgressBar.svelte';
  import { dateAndTime } from '../../kit/text/format';

  let { set, isRecorded = false }: { set: TrialSet; isRecorded?: boolean } = $props();

  const trials = getTrials();
</script>

<li class="across">
  <div class="stack">
    <div class="line">
      <button class="item-title" onclick={() => trials.show(set.id)}>{set.title}</button>
      {#if isRecorded}
        <span class="tag solid">Recorded</span>
      {:else if set.is_running}
        <span class="tag solid">Running</span>
      {:else if runsLeft(set) > 0}
        <span class="tag">Stopped</span>
      {/if}
    </div>
    <p class="small muted">
      {runsOf(set)} · {isRecorded
        ? 'real runs, which need no model now'
        : dateAndTime(set.created_at)}
    </p>
  </div>
  {#if set.is_running}
    <div class="bar"><ProgressBar label="Runs" share={1 - runsLeft(set) / set.planned} /></div>
  {/if}
  <Icon name="next" />
</li>

<style>
  li {
    gap: 1.25rem;
    padding: 0.75rem 1.1rem;
    position: relative;
  }

  li:hover {
    background: var(--well);
  }

  .stack {
    flex: 1;
    gap: 0.15rem;
  }

  button {
    text-align: left;
  }

  /* The whole row opens it. */
  button::after {
    content: '';
    inset: 0;
    position: absolute;
  }

  .bar {
    width: min(14rem, 25%);
  }
</style>
