<!-- What a set ran and where it comes from, and what can be done with it as a whole. -->
<script lang="ts">
  import type { Overview, TrialReport } from '../../../api/types';
  import type { App } from '../../../app/frame/app.svelte';
  import Dialog from '../../../kit/parts/Dialog.svelte';
  import Icon from '../../../kit/parts/Icon.svelte';
  import IconButton from '../../../kit/parts/IconButton.svelte';
  import { count, dateAndTime } from '../../../kit/text/format';
  import AddToTalk from '../../talk/AddToTalk.svelte';
  import TalkWarning from '../../talk/TalkWarning.svelte';
  import { designWords, runsOf } from '../words';
  import ExportMenu from './ExportMenu.svelte';

  interface Props {
    app: App;
    overview: Overview;
    report: TrialReport;
    onleave?: () => void;
  }

  let { app, overview, report, onleave }: Props = $props();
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
    await app.attempt(() => app.trials.judgeAgain(set.id));
    isJudging = false;
  }
</script>

<header>
  {#if onleave && !app.stage.isOn}
    <IconButton icon="previous" label="All trials" onclick={onleave} />
  {/if}
  <div class="stack">
    <svelte:element this={onleave ? 'h1' : 'h2'} class="title">{set.title}</svelte:element>
    {#if cases.length === 1}<p class="one-line" title={cases[0]?.prompt}>{cases[0]?.prompt}</p>{/if}
    <p class="small muted">
      {#if is_recorded}<span class="tag solid">Recorded trials</span>{/if}
      <span>{is_recorded ? 'Real runs, not live · ' : ''}{about.join(' · ')}</span>
      {#if onleave && !is_recorded && !set.is_running && set.finished > 0 && !app.stage.isOn}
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
  {#if !app.stage.isOn}
    <div class="line actions">
      {#if onleave && !set.is_running}
        <button
          class="button slim quiet"
          aria-haspopup="dialog"
          onclick={() => app.trials.setUp(report)}
        >
          <Icon name="play" />{is_recorded ? 'Run them live…' : 'Run again…'}
        </button>
      {/if}
      {#if marks.length > 0}<ExportMenu {app} {overview} {report} />{/if}
      {#if onleave}<AddToTalk
          {app}
          title={set.title}
          subject={{ kind: 'trials', set: set.id }}
        />{/if}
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
    action={{ label: 'Delete', run: () => app.trials.delete(set.id) }}
    onclose={() => (deleting = false)}
  >
    <TalkWarning {app} set={set.id} comparisons={marks.map(({ comparison }) => comparison)} />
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
