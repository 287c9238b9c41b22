<!-- How far a set has got, unless all its runs have finished. -->
<script lang="ts">
  import type { TrialReport } from '../../../api/types';
  import Icon from '../../../kit/parts/Icon.svelte';
  import ProblemNote from '../../../kit/parts/ProblemNote.svelte';
  import ProgressBar from '../../../kit/parts/ProgressBar.svelte';
  import { getOverview, getProblems } from '../../../kit/state/context';
  import Preparing from '../../../run/models/Preparing.svelte';
  import { modelName } from '../../../run/settings/address';
  import { getTrials } from '../state/trials.svelte';
  import { runsLeft, runsOf } from '../words';

  let { report }: { report: TrialReport } = $props();

  const problems = getProblems();
  const trials = getTrials();
  const overview = $derived(getOverview());
  /** From a click until the next report, so that a second click does not undo or repeat the first. */
  let actedOn = $state.raw<TrialReport | null>(null);

  const { set, running_here, is_recorded, marks } = $derived(report);
  const left = $derived(runsLeft(set));
  const trouble = $derived(set.is_running ? undefined : trials.troubles.get(set.id));
  const preparing = $derived(running_here ? trials.preparing.get(set.id) : undefined);
  const firstError = $derived(marks.find(({ result }) => result === 'failed')?.error);

  async function act(action: () => Promise<void>) {
    if (actedOn === report) return;
    actedOn = report;
    await problems.attempt(action);
    if (problems.current) actedOn = null;
  }
</script>

{#if set.is_running || set.finished < set.planned}
  <section class="panel stack" aria-label="Progress">
    <div class="line">
      <strong role="status">{set.is_running ? 'Running' : left > 0 ? 'Stopped' : 'Ended'}</strong>
      <span class="count tabular">{runsOf(set)}</span>
      {#if running_here}
        <button class="button slim" onclick={() => act(() => trials.cancel(set.id))}>
          <Icon name="stop" />Cancel
        </button>
      {:else if set.is_running}
        <span class="small muted">
          Another Passlight process runs them, and only it can cancel.
        </span>
      {:else if !is_recorded}
        {#if set.failed > 0}
          <button class="button slim" onclick={() => act(() => trials.resume(set.id, true))}>
            {left > 0 ? 'Resume, and retry the failed' : 'Retry the failed'}
          </button>
        {/if}
        {#if left > 0}
          <button
            class="button slim primary"
            onclick={() => act(() => trials.resume(set.id, false))}
          >
            <Icon name="play" />Resume
          </button>
        {/if}
      {/if}
    </div>
    {#if preparing}
      <Preparing name={modelName(preparing.model, overview)} preparation={preparing.preparation} />
    {:else if set.is_running || left > 0}
      <ProgressBar label="Runs" share={1 - left / set.planned} />
    {/if}
    {#if trouble}<div role="alert"><ProblemNote problem={trouble} /></div>{/if}
    {#if set.failed > 0}
      <p class="small muted">
        In a failed run the server or the model broke down, so it is neither correct nor wrong.
        {#if firstError && !trouble}The first: {firstError}{/if}
      </p>
    {/if}
  </section>
{/if}

<style>
  section {
    padding: 0.7rem 1.1rem 0.85rem;
  }

  strong {
    font-weight: 640;
  }

  .count {
    margin-right: auto;
  }

  p {
    max-height: 6em;
    overflow: hidden;
  }
</style>
