<!-- Advice, in which a command to type stands between backticks. -->
<script lang="ts">
  let { text }: { text: string } = $props();
</script>

{#each text.split('`') as part, index (index)}
  {#if index % 2}<code>{part}</code>{:else}{part}{/if}
{/each}
