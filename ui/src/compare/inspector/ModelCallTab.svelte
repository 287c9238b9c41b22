<!-- Fetches what a model was sent. The inspector makes a new one of these for each step. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { toProblem } from '../../api/problem';
  import type { Problem, StepPath } from '../../api/types';
  import ProblemNote from '../../parts/ProblemNote.svelte';
  import type { ModelCalls } from '../../state/model-calls';
  import RequestView from './RequestView.svelte';
  import StackView from './StackView.svelte';

  interface Props {
    modelCalls: ModelCalls;
    run: string;
    path: StepPath;
    show: 'stack' | 'request';
  }

  let { modelCalls, run, path, show }: Props = $props();
  let call = $derived(modelCalls.peek(run, path));
  let problem = $state.raw<Problem | null>(null);

  onMount(() => {
    let wanted = true;
    modelCalls
      .fetch(run, path, () => wanted)
      .then(
        (fetched) => (call = fetched),
        (thrown) => (problem = toProblem(thrown)),
      );
    return () => (wanted = false);
  });
</script>

{#if problem}
  <ProblemNote {problem} boxed />
{:else if !call}
  <p class="small muted">Reading the log…</p>
{:else if show === 'stack'}
  <StackView {call} />
{:else}
  <RequestView sent={call.sent} />
{/if}
