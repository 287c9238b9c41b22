<!-- What lies over the screen while presenting: the speaker's notes when asked for, or a blank. -->
<script lang="ts">
  import IconButton from '../../kit/parts/IconButton.svelte';
  import { getTalk } from '../talk/talk.svelte';
  import { getStage } from './stage.svelte';

  const stage = getStage();
  const talk = getTalk();
  const next = $derived(talk.items[stage.index + 1]);
</script>

{#if stage.showsNotes && stage.item}
  <aside class="panel stack" aria-label="My notes">
    <header class="line">
      <h2 class="eyebrow">My notes</h2>
      <IconButton icon="cross" label="Hide my notes" onclick={() => (stage.showsNotes = false)} />
    </header>
    <p class="verbatim">{stage.item.notes.trim() || 'This item has none.'}</p>
    {#if stage.trouble}<p class="small">It does not open. {stage.trouble.cause}</p>{/if}
    <p class="small muted">{next ? `Next: ${next.title}` : 'This is the last item.'}</p>
  </aside>
{/if}

{#if stage.isBlank}
  <button aria-label="Show the screen again" onclick={() => (stage.isBlank = false)}></button>
{/if}

<style>
  aside {
    box-shadow: var(--shadow);
    font-size: 0.85rem;
    max-height: 70vh;
    overflow-y: auto;
    padding: 0.3rem 0.3rem 0.8rem 1rem;
    position: fixed;
    right: 1rem;
    top: 3.5rem;
    width: min(24rem, 90vw);
    z-index: 10;
  }

  header {
    justify-content: space-between;
    margin-bottom: -0.5rem;
  }

  button {
    background: black;
    cursor: none;
    inset: 0;
    outline: none;
    position: fixed;
    width: 100%;
    z-index: 9;
  }
</style>
