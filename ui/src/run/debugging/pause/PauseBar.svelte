<!-- The controls of a paused run. They hold still while it steps, so that one can click on and on. -->
<script lang="ts">
  import Icon from '../../../kit/parts/Icon.svelte';
  import { onDemand } from '../../../kit/parts/on-demand.svelte';
  import { getPauses, getViewer } from '../../state/context';
  import type { Lane } from '../../state/lane.svelte';
  import type { Halt } from '../../state/pauses.svelte';
  import type { Paused } from '../../story/waiting';
  import { describePause } from '../../story/words/debugging';

  const EditPausedDialog = onDemand(() => import('./EditPausedDialog.svelte'));

  let { titles }: { titles: string[] } = $props();

  const pauses = getPauses();
  const viewer = getViewer();
  let editing = $state.raw<{ lane: Lane; paused: Paused; title: string } | null>(null);

  const { here, halts } = $derived(pauses);

  const titleOf = ({ index, paused }: Halt) =>
    `${titles[index]}${paused?.strand ? ` · ${paused.strand}` : ''}`;
</script>

{#if here}
  {const { lane, paused } = $derived(here)}
  <section class="line waiting" data-author="you" aria-label="Paused">
    <p class="one-line" role="status">
      <Icon name="pause" />
      <b class="heavy">{titleOf(here)}</b>
      {paused ? `is paused ${describePause(paused)}` : 'pauses once this step has ended'}
    </p>
    {#if viewer.cancellable}
      <div class="line" role="group" aria-label="Go on">
        <button
          class="button slim primary"
          title="Run this step, and pause before the next (S)"
          aria-disabled={!paused}
          onclick={() => pauses.goOnHere('step')}
        >
          <Icon name="step" />Step
        </button>
        <button
          class="button slim"
          title="Run this step, and pause before the host acts on its output (O)"
          aria-disabled={paused?.pause !== 'before'}
          onclick={() => pauses.goOnHere('output')}
        >
          Step to output
        </button>
        <button
          class="button slim"
          aria-haspopup="dialog"
          aria-disabled={!paused}
          onclick={() => paused && (editing = { lane, paused, title: titleOf(here) })}
        >
          <Icon name="rename" />Edit step
        </button>
        <button
          class="button slim"
          title="Go on to the next breakpoint (C)"
          aria-disabled={!paused}
          onclick={() => pauses.goOnHere('continue')}
        >
          <Icon name="play" />Continue
        </button>
      </div>
      {#if halts.length > 1}
        <div class="line all" role="group" aria-label="All that are paused">
          {#each halts as halt, index (index)}
            <button
              class="link"
              aria-current={halt.lane === lane && halt.paused === paused}
              onclick={() => pauses.show(halt)}
            >
              {titleOf(halt)}
            </button>
          {/each}
          <button class="button slim at-end" onclick={() => pauses.goOnEverywhere('step')}>
            Step all
          </button>
          <button class="button slim" onclick={() => pauses.goOnEverywhere('continue')}>
            Continue all
          </button>
        </div>
      {/if}
    {:else}
      <span class="small muted">Go on in the Passlight process that runs it.</span>
    {/if}
  </section>
{/if}

{#if editing}
  <EditPausedDialog {...editing} onclose={() => (editing = null)} />
{/if}

<style>
  p {
    flex: 1 1 16rem;
  }

  div {
    column-gap: 0.35rem;
  }

  /* A disabled button would lose the focus between two steps. */
  [aria-disabled='true'] {
    cursor: default;
    opacity: 0.45;
  }

  .all {
    flex-basis: 100%;
  }

  .link {
    margin-right: 0.5rem;
  }

  [aria-current='true'] {
    color: var(--text);
    text-decoration: none;
  }
</style>
