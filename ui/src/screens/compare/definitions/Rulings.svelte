<!-- What each definition makes of a run, and the step that it goes by. -->
<script lang="ts">
  import type { Holds, Ruling } from '../../../api/types';
  import { number } from '../../../kit/text/format';
  import { getCursor } from '../../../run/state/context';
  import type { Lane } from '../../../run/state/lane.svelte';

  const ANSWERS: Record<Holds, string> = {
    yes: 'Yes',
    partly: 'Partly',
    no: 'No',
    unknown: 'Unknown',
  };

  let { rulings, lane }: { rulings: Ruling[]; lane: Lane } = $props();
  const cursor = getCursor();
  const position = $derived(cursor.positionIn(cursor.lane));
</script>

<ul class="rows" aria-label="Definitions">
  {#each rulings as { definition, holds, reason, step } (definition)}
    {const at = $derived(step === null ? null : lane.positionOf(step))}
    <li class="across" aria-label={definition}>
      <span class={['holds', holds]}>{ANSWERS[holds]}</span>
      <div class="grow">
        <b class="heavy">{definition}</b>
        <p class="muted">{reason}</p>
      </div>
      {#if at !== null}
        <button class="button slim" aria-current={at === position} onclick={() => cursor.goTo(at)}>
          See step {number(at + 1)}
        </button>
      {/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    margin-top: 0.25rem;
  }

  li {
    border-top: 1px solid var(--line);
    gap: 0.7rem;
    padding: 0.35rem 0;
  }

  p {
    font-size: 0.92rem;
    line-height: 1.3;
  }

  /* Colour means author, so the answers differ in how filled they are. */
  .holds {
    border: 1.5px solid var(--line-strong);
    border-radius: 1rem;
    flex: none;
    font-size: var(--small);
    font-weight: 650;
    padding-block: 0.15rem;
    text-align: center;
    width: 4.9rem;
  }

  .yes {
    background: var(--text);
    border-color: var(--text);
    color: var(--surface);
  }

  .partly {
    background: var(--line);
    border-color: var(--text);
  }

  .unknown {
    border-style: dashed;
  }

  [aria-current='true'] {
    border-color: var(--text);
    box-shadow: inset 0 0 0 1px var(--text);
  }
</style>
