<script lang="ts">
  import type { Forms } from '../draft/forms.svelte';

  let { forms }: { forms: Forms } = $props();

  /** The button that removed something is gone with it, so the focus comes here. */
  function takeLostFocus(button: HTMLElement) {
    if (document.activeElement === document.body) button.focus();
  }
</script>

{#if forms.undoable}
  <p class="line small">
    <span role="status">{forms.undoable}</span>
    <button class="button slim" onclick={() => forms.undo()} {@attach takeLostFocus}>Undo</button>
  </p>
{/if}

<style>
  p {
    padding-left: 0.7rem;
  }
</style>
