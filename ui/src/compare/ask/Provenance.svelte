<!-- Says where the lanes below come from, what they cost, and what pressing Run would download. -->
<script lang="ts">
  import type { Overview } from '../../api/types';
  import { modelsInUse } from '../../models/shortlist';
  import { toDownload } from '../../models/whereabouts';
  import Icon from '../../parts/Icon.svelte';
  import type { App } from '../../state/app.svelte';
  import { describeDifferences, describeModels, modelNames } from '../../story/differences';
  import { bytes, dateAndTime } from '../../text/format';
  import { totalCost } from '../../text/money';

  let { app, overview }: { app: App; overview: Overview } = $props();

  const { viewer, question } = $derived(app);
  const runs = $derived(viewer.lanes.map(({ run }) => run));
  const model = $derived(describeModels(modelNames(runs, overview)));
  const download = $derived(toDownload(modelsInUse(overview.settings), overview));
  const sameBots = $derived(
    runs.length === app.lanes.length &&
      runs.every(({ setup }, index) => setup.bot === app.lanes[index]?.bot),
  );
</script>

<div class="provenance small muted">
  {#if viewer.comparison && runs[0]}
    {#if viewer.comparison.origin === 'recorded-example'}
      <span class="tag solid">Recorded example</span>
      <span>Not live: a real run of {model}, recorded earlier. Press Space to play it.</span>
    {:else if viewer.cancellable}
      <span class="tag solid">Live</span>
      <span>Running on {model}</span>
    {:else if viewer.running}
      <span class="tag solid">Live</span>
      <span>Another Passlight process runs this on {model}, and only it can cancel.</span>
    {:else}
      <span class="tag">Saved</span>
      <h1 class="one-line">{viewer.comparison.title}</h1>
      <span>{model} · {dateAndTime(viewer.comparison.created_at)}</span>
    {/if}
    {#if viewer.comparison.origin !== 'recorded-example'}
      <span class="cost" title="All lanes together. An estimate from the price table, not a bill">
        {viewer.running ? 'Cost so far' : 'Total cost'}: {totalCost(runs)}
      </span>
    {/if}
    {#if runs.some(({ setup }) => setup.sample_data)}
      <span class="tag">Made-up sample data</span>
    {/if}
    {#if viewer.differences.length > 0}
      <strong><Icon name="warning" /> {describeDifferences(viewer.differences)}</strong>
    {/if}
    {#if !question.matches(runs[0].setup)}<strong>
        The prompt above has not been run yet.
      </strong>{:else if !sameBots}<strong>The lanes above have not been run yet.</strong>{/if}
  {:else}
    <span>{question.scenario?.summary}</span>
  {/if}

  <span id="download-size">
    {#if download > 0 && !viewer.cancellable}
      <Icon name="download" /> The first run downloads {bytes(download)}
    {/if}
  </span>
</div>

<style>
  .provenance {
    align-items: center;
    display: flex;
    flex-wrap: wrap;
    gap: 0.25rem 0.6rem;
    min-height: 1.4rem;
  }

  h1,
  strong {
    color: var(--text);
    font-size: inherit;
    font-weight: 600;
    letter-spacing: 0;
  }

  h1 {
    max-width: 24rem;
  }

  .cost {
    margin-inline: 0.4rem;
  }

  #download-size {
    margin-left: auto;
  }
</style>
