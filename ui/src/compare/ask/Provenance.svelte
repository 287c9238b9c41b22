<!-- Says where the lanes below come from, and what pressing Run would download. -->
<script lang="ts">
  import type { Overview } from '../../api/types';
  import Icon from '../../parts/Icon.svelte';
  import type { App } from '../../state/app.svelte';
  import { bytes, dateAndTime, modelName } from '../../text/format';

  let { app, overview }: { app: App; overview: Overview } = $props();

  const { viewer, question } = $derived(app);
  const setup = $derived(viewer.lanes[0]?.run.setup);
  const toDownload = $derived(
    overview.local_models.find(({ spec, ready }) => spec === overview.settings.model && !ready),
  );
</script>

<div class="provenance small muted">
  {#if viewer.comparison && setup}
    {const model = $derived(modelName(setup.model, overview.local_models))}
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
    {#if viewer.lanes.some(({ run }) => run.setup.sample_data)}
      <span class="tag">Made-up sample data</span>
    {/if}
    {#if !question.matches(setup)}<strong>The prompt above has not been run yet.</strong>{/if}
  {:else}
    <span>{question.scenario?.summary}</span>
  {/if}

  <span id="download-size">
    {#if toDownload && !viewer.cancellable}
      <Icon name="download" /> The first run downloads {bytes(toDownload.download_bytes)}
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
    max-width: 24rem;
  }

  #download-size {
    margin-left: auto;
  }
</style>
