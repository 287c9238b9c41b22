<!-- A set of trials, which it fetches and keeps up to date by itself. -->
<script lang="ts">
  import type { App } from '../../../app/frame/app.svelte';
  import ProblemNote from '../../../kit/parts/ProblemNote.svelte';
  import ProgressBar from '../../../kit/parts/ProgressBar.svelte';
  import Findings from './Findings.svelte';
  import SetHead from './SetHead.svelte';
  import SetStatus from './SetStatus.svelte';

  /** `onleave` goes to the list of all sets. */
  let { app, set, onleave }: { app: App; set: string; onleave?: () => void } = $props();

  const watched = $derived(app.trials.reportOf(set));
  const { value: report, problem } = $derived(watched);

  $effect(() =>
    watched.follow(
      () => [app.trials.changesTo(set), app.outage],
      ({ set, running_here }) => set.is_running && !running_here,
    ),
  );
</script>

<div class="stack">
  {#if report && app.overview}
    <SetHead {app} overview={app.overview} {report} {onleave} />
  {:else if onleave}
    <p><button class="link" onclick={onleave}>All trials</button></p>
  {/if}
  {#if problem && !app.outage}<div role="alert"><ProblemNote {problem} boxed /></div>{/if}
  {#if report && app.overview}
    <SetStatus {app} overview={app.overview} {report} />
    {#key set}<Findings {app} overview={app.overview} {report} />{/key}
  {:else if !problem}
    <ProgressBar label="Reading the trials" />
  {/if}
</div>

<style>
  .stack {
    gap: var(--gap);
  }
</style>
