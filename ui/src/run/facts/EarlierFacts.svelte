<!-- Offers the facts of a prompt that has been edited since, which may only have been a typo. -->
<script lang="ts">
  import type { GivenFacts } from './given-facts.svelte';

  let { facts }: { facts: GivenFacts } = $props();
</script>

<button class="link" onclick={() => facts.useEarlier()}>Use the facts from before the edit</button>
