<!-- Unfolds more of a long list, if there is more. -->
<script lang="ts">
  import { count } from '../text/format';

  let {
    total,
    shown = $bindable(),
    noun,
  }: { total: number; shown: number; noun: string } = $props();
</script>

{#if total > shown}
  <button class="link" onclick={() => (shown *= 4)}>{count(total - shown, `more ${noun}`)}</button>
{/if}
