<!-- Shows a bulky part of a step, once it has been read from the log. -->
<script lang="ts" generics="Value">
  import { untrack, type Snippet } from 'svelte';
  import { toProblem } from '../../api/problem';
  import type { Problem, Step } from '../../api/types';
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import type { StepCache } from '../state/model-calls';

  interface Props {
    from: StepCache<Value>;
    run: string;
    step: Step;
    children: Snippet<[Value]>;
    /** Holds the place while the log is read. */
    meanwhile?: Snippet;
  }

  let { from, run, step, children, meanwhile }: Props = $props();
  let arrived = $state.raw<{ key: string; value?: Value; problem?: Problem }>();

  const key = $derived(from.keyOf(run, step));
  const { value, problem } = $derived(
    arrived?.key === key ? arrived : { value: from.peek(run, step), problem: undefined },
  );

  $effect(() => {
    const asked = key;
    let wanted = true;
    untrack(() => from.fetch(run, step, () => wanted)).then(
      (value) => wanted && (arrived = { key: asked, value }),
      (thrown) => wanted && (arrived = { key: asked, problem: toProblem(thrown) }),
    );
    return () => (wanted = false);
  });
</script>

{#if problem}
  <ProblemNote {problem} boxed />
{:else if value === undefined && meanwhile}
  {@render meanwhile()}
{:else if value === undefined}
  <p class="small muted">Reading the log…</p>
{:else}
  {#key key}{@render children(value)}{/key}
{/if}
