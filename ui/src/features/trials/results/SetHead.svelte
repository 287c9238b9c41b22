<!-- What a set ran and where it comes from, and what can be done with it as a whole. -->
<script lang="ts">
  import type { TrialReport } from '../../../api/types';
  import Dialog from '../../../kit/parts/Dialog.svelte';
  import Icon from '../../../kit/parts/Icon.svelte';
  import IconButton from '../../../kit/parts/IconButton.svelte';
  import { getOverview, getProblems, getTeaching } from '../../../kit/state/context';
  import { count, dateAndTime } from '../../../kit/text/format';
  import AddToTalk from '../../talk/AddToTalk.svelte';
  import TalkWarning from '../../talk/TalkWarning.svelte';
  import { getTrials } from '../state/trials.svelte';
  import { designWords, runsOf } from '../words';
  import ExportMenu from './ExportMenu.svelte';

  let { report, onleave }: { report: TrialReport; onleave?: () => void } = $props();

  const teaching = getTeaching();
  const trials = getTrials();
  const { attempt } = getProblems();
  const overview = $derived(getOverview());
  let deleting = $state(false);
  let isJudging = $state(false);

  const { set, is_recorded, cases, marks } = $derived(report);
  const about = $derived([
    designWords(report, overview),
    ...(set.finished === set.planned ? [runsOf(set)] : []),
    ...(is_recorded ? [] : [dateAndTime(set.created_at)]),
  ]);

  async function judgeAgain() {
    isJudging = true;
    await attempt(() => trials.judgeAgain(set.id));
    isJudging = false;
  }
</script>

<header>
  {#if onleave && !teaching.isPresenting}
    <IconButton icon="previous" label="All trials" onclick={onleave} />
  {/if}
  <div class="stack">
    <svelte:element this={onleave ? 'h1' : 'h2'} class="title">{set.title}</svelte:element>
    {#if cases.length === 1}<p class="one-line" title={cases[0]?.prompt}>{cases[0]?.prompt}</p>{/if}
    <p class="small muted">
      {#if is_recorded}<span class="tag solid">Recorded trials</span>{/if}
      <span>{is_recorded ? 'Real runs, not live · ' : ''}{about.join(' · ')}</span>
      {#if onleave && !is_recorded && !set.is_running && set.finished > 0 && !teaching.isPresenting}
        ·
        <button
          class="link"
          title="Judge the saved runs by the scenario as it is now. No model is asked"
          disabled={isJudging}
          onclick={judgeAgain}
        >
          {isJudging ? 'Judging…' : 'Judge again'}
        </button>
      {/if}
    </p>
  </div>
  {#if !teaching.isPresenting}
    <div class="line actions">
      {#if onleave && !set.is_running}
        <button
          class="button slim quiet"
          aria-haspopup="dialog"
          onclick={() => trials.setUp(report)}
        >
          <Icon name="play" />{is_recorded ? 'Run them live…' : 'Run again…'}
        </button>
      {/if}
      {#if marks.length > 0}<ExportMenu {report} />{/if}
      {#if onleave}<AddToTalk title={set.title} subject={{ kind: 'trials', set: set.id }} />{/if}
      {#if onleave && !is_recorded && !set.is_running}
        <button class="button slim quiet" aria-haspopup="dialog" onclick={() => (deleting = true)}>
          <Icon name="bin" />Delete…
        </button>
      {/if}
    </div>
  {/if}
</header>

{#if deleting}
  <Dialog
    title="Delete “{set.title}”?"
    action={{ label: 'Delete', run: () => trials.delete(set.id) }}
    onclose={() => (deleting = false)}
  >
    <TalkWarning set={set.id} comparisons={marks.map(({ comparison }) => comparison)} />
    <p class="muted">This also deletes its {count(marks.length, 'run')}, and cannot be undone.</p>
  </Dialog>
{/if}

<style>
  header {
    align-items: start;
    display: flex;
    flex-wrap: wrap;
    gap: 0.25rem 0.5rem;
  }

  .stack {
    flex: 1 1 20rem;
    gap: 0.2rem;
  }

  .title {
    font-size: 1.5rem;
    padding-top: 0.25rem;
  }

  .tag {
    margin-right: 0.3rem;
  }

  .actions {
    margin: 0.3rem 0 0 auto;
  }
</style>
