<!-- The spectrum as a menu. It stays open, so that several lanes can be added in a row. -->
<script lang="ts">
  import type { BotInfo } from '../../api/types';
  import Icon from '../../parts/Icon.svelte';

  let { bots, full, onadd }: { bots: BotInfo[]; full: boolean; onadd: (bot: string) => void } =
    $props();
  let open = $state(false);
  let menu: HTMLElement;

  $effect(() => {
    if (full) open = false;
  });

  function closeIfOutside({ target }: Event) {
    if (target instanceof Node && !menu.contains(target)) open = false;
  }
</script>

<svelte:window
  onclick={closeIfOutside}
  onfocusin={closeIfOutside}
  onkeydown={({ key }) => key === 'Escape' && (open = false)}
/>

<div class="menu" bind:this={menu}>
  <button class="button slim" disabled={full} aria-expanded={open} onclick={() => (open = !open)}>
    <Icon name="plus" />Add a lane
  </button>
  {#if open}
    <div class="panel">
      {#each bots as { id, title, tagline } (id)}
        <button aria-label="Add {title}" onclick={() => onadd(id)}>
          <b>{title}</b><span class="small muted">{tagline}</span>
        </button>
      {/each}
    </div>
  {/if}
</div>

<style>
  .menu {
    position: relative;
  }

  .panel {
    box-shadow: var(--shadow);
    display: grid;
    margin-top: 0.25rem;
    padding: 0.35rem;
    position: absolute;
    width: max-content;
    z-index: 2;
  }

  .panel button {
    border-radius: var(--radius);
    display: grid;
    padding: 0.35rem 0.6rem;
    text-align: left;
  }

  .panel button:hover {
    background: var(--well);
  }

  b {
    font-weight: 620;
  }
</style>
