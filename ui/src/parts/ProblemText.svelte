<!-- A problem as running text. A remedy puts a command to type between backticks. -->
<script lang="ts">
  import type { Problem } from '../api/types';

  let { problem }: { problem: Problem } = $props();
</script>

<strong>{problem.cause}</strong>
{#each problem.remedy.split('`') as part, index (index)}
  {#if index % 2}<code>{part}</code>{:else}{part}{/if}
{/each}

<style>
  strong {
    font-weight: 600;
  }
</style>
