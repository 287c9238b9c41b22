<!-- The user's say on a verdict: the two choices, or the decision and the way to undo it. -->
<script lang="ts">
  import { tick } from 'svelte';
  import type { Run } from '../../api/types';
  import Icon from '../../kit/parts/Icon.svelte';
  import type { Verdicts } from '../state/verdicts.svelte';
  import { canBeDecided } from '../story/judging';
  import { standingOf } from '../story/verdict';

  interface Props {
    run: Run;
    /** `null` where nothing can be changed. */
    verdicts: Verdicts | null;
    /** Whether a verdict that is not unclear can be decided here too. */
    offersAlways?: boolean;
  }

  let { run, verdicts, offersAlways = false }: Props = $props();
  let group = $state<HTMLElement>();

  const { kind, decision } = $derived(standingOf(run));
  const isOffered = $derived(verdicts && canBeDecided(run) && (offersAlways || kind === 'unclear'));

  async function decide({ detail }: MouseEvent, correct: boolean | null) {
    // Undo takes the place of the choices, so a double click would decide and then undo.
    if (detail > 1) return;
    await verdicts?.decide(run, correct);
    await tick();
    // The button that the keyboard was on has gone.
    if (detail === 0) group?.querySelector('button')?.focus();
  }
</script>

{#snippet choice(label: string, correct: boolean)}
  <button
    class="button slim"
    aria-label="Mark as {label.toLowerCase()}"
    onclick={(event) => decide(event, correct)}
  >
    <Icon name={correct ? 'check' : 'cross'} />{label}
  </button>
{/snippet}

{#if decision || isOffered}
  <div class="line small" role="group" aria-label="Decision" bind:this={group}>
    {#if decision}
      <span>{decision}.</span>
      {#if verdicts}
        <button
          class="link"
          aria-label="Undo the decision"
          onclick={(event) => decide(event, null)}
        >
          Undo
        </button>
      {/if}
    {:else}
      <span class="muted">Mark as</span>
      <span class="choices">
        {#if kind !== 'correct'}{@render choice('Correct', true)}{/if}
        {#if kind !== 'wrong'}{@render choice('Wrong', false)}{/if}
      </span>
    {/if}
  </div>
{/if}

<style>
  div {
    gap: 0.1rem 0.4rem;
    margin-top: 0.25rem;
  }

  .choices {
    display: flex;
    gap: 0.3rem;
  }
</style>
