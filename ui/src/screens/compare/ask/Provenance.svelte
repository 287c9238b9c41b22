<!-- Says where the lanes below come from, what they cost, and what pressing Run would download. -->
<script lang="ts">
  import LoadPackLink from '../../../features/packs/LoadPackLink.svelte';
  import Icon from '../../../kit/parts/Icon.svelte';
  import { getHost, getOverview, getTeaching } from '../../../kit/state/context';
  import { bytes, dateAndTime, list } from '../../../kit/text/format';
  import { totalCost } from '../../../kit/text/money';
  import { isYou } from '../../../run/settings/address';
  import { modelsInUse } from '../../../run/settings/shortlist';
  import { toDownload } from '../../../run/settings/whereabouts';
  import { getCursor, getLineup, getViewer } from '../../../run/state/context';
  import { describeDifferences, describeModels, modelNames } from '../../../run/story/differences';
  import { describeImport } from '../../../run/story/imported';
  import NotRunYet from './NotRunYet.svelte';
  import ScenarioSince from './ScenarioSince.svelte';

  interface Props {
    /** Whether there is a box to send a prompt from. */
    asks: boolean;
    /** A session has no prompt bar, and shows the prompt that the title repeats. */
    inSession?: boolean;
    /** False where made-up data is labelled beside it. */
    labelsData?: boolean;
  }

  let { asks, inSession = false, labelsData = true }: Props = $props();

  const cursor = getCursor();
  const lineup = getLineup();
  const teaching = getTeaching();
  const viewer = getViewer();
  const { isReadOnly } = getHost();
  const overview = $derived(getOverview());
  const runs = $derived(viewer.turns.flat().map(({ run }) => run));
  const model = $derived(describeModels(modelNames(runs, overview)));
  const imported = $derived(runs[0]?.setup.imported);
  // Live results of an earlier turn may still be on the stack.
  const soFar = $derived(runs.filter(({ setup }) => setup.turn <= viewer.turn));
  const liveTools = $derived([...new Set(soFar.flatMap(({ setup }) => setup.live_tools))]);
  const hidesCost = $derived(teaching.hidesAhead && (teaching.isPredicting || !cursor.atEnd));
  const howToPlay = $derived(
    teaching.inLesson || teaching.isPresenting ? '' : 'Press Space to play it.',
  );
  const usesSampleData = $derived(viewer.lanes[0]?.run.setup.sample_data);
  const download = $derived(
    toDownload(modelsInUse(lineup.settings ?? overview.settings), overview),
  );
</script>

<div class="provenance small muted line">
  {#if viewer.comparison}
    {#if viewer.comparison.origin === 'recorded-example'}
      <span class="tag solid">Recorded example</span>
      <span>Not live: a real run of {model}, recorded earlier. {howToPlay}</span>
    {:else if viewer.comparison.origin === 'scripted-example'}
      <span class="tag solid">Scripted example</span>
      <span>
        No model ran: its replies were written beforehand. The host and tools are real. {howToPlay}
      </span>
    {:else if imported}
      <span class="tag">Imported</span>
      <h1 class="one-line" title={viewer.comparison.title}>{viewer.comparison.title}</h1>
      <span class="one-line">{describeImport(imported)} · {model}</span>
    {:else if isReadOnly}
      <span class="tag">Recording</span>
      <h1 class={inSession ? 'unseen' : 'one-line'}>{viewer.comparison.title}</h1>
      <span>{model} · {dateAndTime(viewer.comparison.created_at)}</span>
    {:else if viewer.cancellable}
      <span class="tag solid">Live</span>
      <span>
        {runs.every(({ setup }) => isYou(setup.model))
          ? 'You are the model'
          : `Running on ${model}`}
      </span>
    {:else if viewer.running}
      <span class="tag solid">Live</span>
      <span>Running on {model}, in trials or in another process. Cancel it there.</span>
    {:else}
      <span class="tag">Saved</span>
      <h1 class={inSession ? 'unseen' : 'one-line'}>{viewer.comparison.title}</h1>
      <span>{model} · {dateAndTime(viewer.comparison.created_at)}</span>
    {/if}
    {#if !viewer.isExample && !imported && !hidesCost}
      <span
        class="cost"
        title="All lanes and turns together. An estimate from the price table, not a bill"
      >
        {viewer.running ? 'Cost so far' : 'Total cost'}: {totalCost(runs)}
      </span>
    {/if}
    {#if liveTools.length > 0}
      <span class="tag" title="{list(liveTools)} could reach the internet">
        <Icon name="globe" /> With live tools, so no verdicts
      </span>
    {/if}
    {#if !viewer.isExample && !isReadOnly && !teaching.inLesson}<ScenarioSince />{/if}
    {#if usesSampleData && labelsData}
      <span class="tag">Made-up sample data</span>
    {/if}
    {#if viewer.differences.length > 0}
      <strong><Icon name="warning" /> {describeDifferences(viewer.differences)}</strong>
    {/if}
    {#if asks && !inSession}<NotRunYet />{/if}
  {/if}

  <span id="download-size">
    {#if asks && download > 0 && !viewer.cancellable}
      <Icon name="download" /> The first run downloads {bytes(download)}
    {/if}
  </span>
  {#if asks && download > 0 && !viewer.cancellable}<LoadPackLink />{/if}
</div>

<style>
  .provenance {
    flex: 1 1 24rem;
    gap: 0.25rem 0.6rem;
    min-height: 1.4rem;
    min-width: 0;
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

  /* On a row of its own, it would hang in the middle. */
  @media (width >= 1200px) {
    #download-size {
      margin-left: auto;
    }
  }
</style>
