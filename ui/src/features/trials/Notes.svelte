<!-- What to know before trusting the results. -->
<script lang="ts">
  import Icon from '../../kit/parts/Icon.svelte';

  let { notes }: { notes: string[] } = $props();
</script>

{#each notes as note (note)}
  <p class="small"><Icon name="warning" /><span>{note}</span></p>
{/each}

<style>
  p {
    display: flex;
    gap: 0.45rem;
  }

  p > :global(svg) {
    margin-top: 0.12em;
  }
</style>
