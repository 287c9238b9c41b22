<!-- Worked examples have no form. They go on teaching the old task unless someone says they are there. -->
<script lang="ts">
  import { count } from '../../../kit/text/format';
  import type { Spot } from '../draft/spot';

  let { examples }: { examples: Spot } = $props();

  const what = $derived(count(examples.items.length, 'worked example'));
</script>

{#if examples.items.length > 0}
  <p class="small muted">
    It has {what} for small models, to edit in scenario.toml.
    <button class="link" onclick={() => examples.remove(what)}>Remove the examples</button>
  </p>
{/if}
