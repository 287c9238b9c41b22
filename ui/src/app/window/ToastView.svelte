<script lang="ts">
  import Icon from '../../kit/parts/Icon.svelte';

  let { text }: { text: string } = $props();
</script>

<!-- It is always there, because a screen reader only announces a region that changes. -->
<div aria-live="polite">
  {#if text}<p class="one-line"><Icon name="check" /> {text}</p>{/if}
</div>

<style>
  div {
    display: flex;
    inset: auto 1rem 5.5rem;
    justify-content: center;
    pointer-events: none;
    position: fixed;
    z-index: 5;
  }

  p {
    background: var(--text);
    border-radius: var(--radius);
    box-shadow: var(--shadow);
    color: var(--surface);
    font-weight: 560;
    padding: 0.45rem 0.9rem;
  }
</style>
