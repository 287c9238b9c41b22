<!-- Text exactly as written. A very long one is shown a part at a time. -->
<script lang="ts">
  import { count } from '../text/format';

  const PART = 20_000;

  let { text, code = false }: { text: string; code?: boolean } = $props();
  let shown = $state(PART);
</script>

<svelte:element this={code ? 'pre' : 'p'} class="verbatim">{text.slice(0, shown)}</svelte:element>
{#if text.length > shown}
  <button class="link" onclick={() => (shown *= 4)}>
    Show more ({count(text.length - shown, 'character')} left)
  </button>
{/if}
