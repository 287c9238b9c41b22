<!-- The shares and what follows from them, and under those one closer look at a time. -->
<script lang="ts">
  import type { TrialReport } from '../../../api/types';
  import Icon from '../../../kit/parts/Icon.svelte';
  import Segments from '../../../kit/parts/Segments.svelte';
  import { getOverview, getTeaching } from '../../../kit/state/context';
  import { closerLook, closerLooks, SHARE } from '../charts/charts';
  import ChartView from '../charts/ChartView.svelte';
  import { labelOf, type Target } from '../charts/drawing';
  import Notes from '../Notes.svelte';
  import { getTrials } from '../state/trials.svelte';
  import { laneDetails, runsLeft, unclearWords } from '../words';
  import Kinds from './Kinds.svelte';
  import RunsDialog from './RunsDialog.svelte';

  let { report }: { report: TrialReport } = $props();

  const teaching = getTeaching();
  const trials = getTrials();
  const overview = $derived(getOverview());
  let revealed = $state(false);
  let charts: HTMLElement;

  const { set, notes, conclusion } = $derived(report);
  const subject = $derived({ report, details: laneDetails(report, overview) });
  const chart = $derived(closerLook(report, trials.chart));
  const concludes = $derived(revealed || !teaching.hidesAhead);
  const unclear = $derived(unclearWords(report));

  function list(target: Target) {
    const { title, detail, picks, measure } = target;
    const marks = report.marks.filter(picks);
    if (measure) marks.sort((a, b) => (measure(b) ?? 0) - (measure(a) ?? 0));
    trials.listing = { set: set.id, title, detail, label: labelOf(target), marks, at: 0 };
  }

  function listUnclear() {
    const marks = report.marks.filter(({ result }) => result === 'unclear');
    const detail = report.is_recorded
      ? 'Open a run to read its reply.'
      : 'Open a run, read its reply, and mark it as correct or wrong.';
    trials.listing = { set: set.id, title: 'Unclear runs', detail, label: '', marks, at: 0 };
  }

  /** After a visit to Compare, the browser no longer knows which mark opened the list. */
  function closeList() {
    const marks = [...charts.querySelectorAll<SVGElement>('[role=button]')];
    marks.find((mark) => mark.getAttribute('aria-label') === trials.listing?.label)?.focus();
    trials.listing = null;
  }
</script>

<div class="stack spaced" bind:this={charts}>
  <section class="panel stack" aria-label="Results">
    <div class="line heading">
      <h2>{SHARE.title}</h2>
      <p class="small muted">{SHARE.caption} Every mark opens its runs.</p>
    </div>
    <ChartView chart={SHARE} {subject} onopen={list} />
    {#if set.finished > 0}
      <footer class="stack">
        {#if !concludes}
          <p>
            <button class="button" data-reveals onclick={() => (revealed = true)}>
              Show the conclusion
            </button>
          </p>
        {:else}
          <p class="conclusion">
            {#if runsLeft(set) > 0}<span class="muted">So far:</span>{/if}
            {conclusion.sentence}
          </p>
        {/if}
        {#if unclear}
          <p class="small">
            <Icon name="half" />
            {unclear}
            <button class="link" aria-haspopup="dialog" onclick={listUnclear}>
              {report.is_recorded ? 'Show the unclear runs' : 'Decide the unclear runs'}
            </button>
          </p>
        {/if}
        <Notes {notes} />
      </footer>
    {/if}
  </section>

  {#if set.finished > 0}
    {#if report.kinds.length > 0}<Kinds {report} {concludes} />{/if}
    <section class="panel stack" aria-label="A closer look">
      <Segments
        label="Chart"
        options={closerLooks(report)}
        bind:value={() => chart.id, (id) => (trials.chart = id)}
      />
      <p class="small muted">{chart.caption}</p>
      {#key chart}<ChartView {chart} {subject} onopen={list} />{/key}
    </section>
  {/if}
</div>

{#if trials.listing?.set === set.id}
  <RunsDialog {report} listing={trials.listing} onclose={closeList} />
{/if}

<style>
  section {
    padding: 0.9rem 1.1rem;
  }

  .heading {
    align-items: baseline;
    column-gap: 0.9rem;
  }

  footer {
    border-top: 1px solid var(--line);
    padding-top: 0.8rem;
  }

  .conclusion {
    font-size: 1.2rem;
    font-weight: 620;
    letter-spacing: -0.01em;
  }
</style>
