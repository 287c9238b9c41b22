<!-- Unfolds more of a long text. -->
<script lang="ts" module>
  /** About two screens of the inspector. */
  export const FIRST_PART = 3000;
</script>

<script lang="ts">
  import { count } from '../text/format';

  let { length, shown = $bindable() }: { length: number; shown: number } = $props();
</script>

{#if length > shown}
  <button type="button" class="link" onclick={() => (shown *= 8)}>
    Show more ({count(length - shown, 'character')} left)
  </button>
{/if}
