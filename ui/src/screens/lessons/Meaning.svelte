<!-- One entry of a description list. -->
<script lang="ts">
  import type { Term } from '../../api/types';
  import { list } from '../../kit/text/format';

  let { entry }: { entry: Term } = $props();
</script>

<div>
  <dt class="heavy">{entry.term}</dt>
  <dd>
    {entry.meaning}
    {#if entry.also.length > 0}<span class="muted">Other names: {list(entry.also)}.</span>{/if}
  </dd>
</div>
