<!-- The note on a step, and the form that writes it. -->
<script lang="ts">
  import IconButton from '../../kit/parts/IconButton.svelte';
  import { getViewer } from '../state/context';
  import type { Lane } from '../state/lane.svelte';
  import type { Moment } from '../story/moments';
  import NoteDialog from './NoteDialog.svelte';
  import NoteText from './NoteText.svelte';
  import { notePathOf } from './path';

  let { lane, moment, canEdit }: { lane: Lane; moment: Moment; canEdit: boolean } = $props();

  const viewer = getViewer();
  const path = $derived(notePathOf(moment));
  const text = $derived(path !== null && lane.notes.get(path));

  // The form goes with the screen.
  $effect(() => () => (viewer.noting = null));
</script>

{#if text}
  <div>
    <NoteText {text} />
    {#if canEdit}
      <IconButton
        icon="rename"
        label="Edit the note"
        onclick={() => (viewer.noting = { run: lane.run, moment })}
      />
    {/if}
  </div>
{/if}
{#if viewer.noting}
  <NoteDialog {...viewer.noting} onclose={() => (viewer.noting = null)} />
{/if}

<style>
  div {
    align-items: center;
    background: var(--well);
    border-top: 1px solid var(--line);
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    min-height: 2.4rem;
    padding: 0.15rem 0.3rem 0.15rem 1rem;
  }
</style>
