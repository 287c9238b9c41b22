<script lang="ts">
  import ShowMore from '../../kit/values/ShowMore.svelte';

  let { text, label }: { text: string; label?: string } = $props();
  // Less than of other text, so that the reply under it stays in view.
  let shown = $state(600);
</script>

<p class="muted verbatim">
  {#if label}<b>{label}</b>{/if}{text.slice(0, shown)}
</p>
<ShowMore length={text.length} bind:shown />

<style>
  b {
    font-weight: 600;
    margin-right: 0.3em;
  }
</style>
