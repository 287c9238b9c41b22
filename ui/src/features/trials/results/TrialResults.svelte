<!-- A set of trials, which it fetches and keeps up to date by itself. -->
<script lang="ts">
  import ProblemNote from '../../../kit/parts/ProblemNote.svelte';
  import ProgressBar from '../../../kit/parts/ProgressBar.svelte';
  import { getProblems } from '../../../kit/state/context';
  import { getTrials } from '../state/trials.svelte';
  import Findings from './Findings.svelte';
  import SetHead from './SetHead.svelte';
  import SetStatus from './SetStatus.svelte';

  /** `onleave` goes to the list of all sets. */
  let { set, onleave }: { set: string; onleave?: () => void } = $props();

  const problems = getProblems();
  const trials = getTrials();
  const watched = $derived(trials.reportOf(set));
  const { value: report, problem } = $derived(watched);

  $effect(() =>
    watched.follow(
      () => [trials.changesTo(set), problems.outage],
      ({ set, running_here }) => set.is_running && !running_here,
    ),
  );
</script>

<div class="stack spaced">
  {#if report}
    <SetHead {report} {onleave} />
  {:else if onleave}
    <p><button class="link" onclick={onleave}>All trials</button></p>
  {/if}
  {#if problem && !problems.outage}<div role="alert"><ProblemNote {problem} boxed /></div>{/if}
  {#if report}
    <SetStatus {report} />
    {#key set}<Findings {report} />{/key}
  {:else if !problem}
    <ProgressBar label="Reading the trials" />
  {/if}
</div>
