<script lang="ts">
  import Icon from '../../kit/parts/Icon.svelte';

  let { label, open = $bindable() }: { label: string; open: boolean } = $props();
</script>

<button type="button" class="button slim quiet" aria-expanded={open} onclick={() => (open = !open)}>
  {label}<Icon name="down" />
</button>

<style>
  [aria-expanded='true'] :global(svg) {
    rotate: 180deg;
  }
</style>
