<script lang="ts">
  import LongText from './LongText.svelte';

  let { value }: { value: unknown } = $props();
</script>

<LongText text={JSON.stringify(value, null, 2)} code hanging />
