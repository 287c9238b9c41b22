<!-- One thing that waits for the user, and the controls that answer it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon, { type IconName } from '../../../kit/parts/Icon.svelte';
  import { getViewer } from '../../state/context';

  interface Props {
    icon: IconName;
    heading: string;
    /** What to know before answering. */
    notes?: string[];
    onsubmit: () => void;
    children: Snippet;
    controls: Snippet;
  }

  let { icon, heading, notes = [], onsubmit, children, controls }: Props = $props();
  const viewer = getViewer();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    onsubmit();
  }

  /** The next row moves up under the pointer, and the second click of a double click would answer it unread. */
  function dropSecondClick(event: MouseEvent) {
    if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    event.stopPropagation();
  }
</script>

<form
  class="line waiting"
  data-author="you"
  aria-label={heading}
  onsubmit={submit}
  onclickcapture={dropSecondClick}
>
  <p role="status"><b class="heavy"><Icon name={icon} /> {heading}:</b> {@render children()}</p>
  {#each notes as note, index (index)}
    <div class="note" role="alert"><Icon name="warning" /> {note}</div>
  {/each}
  <!-- Only the process that runs a lane can answer it. -->
  {#if viewer.cancellable}
    <div class="line controls">{@render controls()}</div>
  {:else}
    <span class="small muted">Answer it in the Passlight process that runs it.</span>
  {/if}
</form>

<style>
  p {
    flex: 3 1 18rem;
    max-height: 5.6em;
    overflow-y: auto;
  }

  /* It has a row of its own, under the call and its controls. */
  .note {
    flex-basis: 100%;
    font-weight: 620;
    order: 1;
  }

  .controls {
    column-gap: 0.35rem;
    flex: 1 1 24rem;
  }

  .controls > :global(*) {
    min-height: 2rem;
    padding-block: 0;
  }

  .controls > :global(input) {
    flex: 1 1 8rem;
    min-width: 0;
  }
</style>
