<!-- A problem as running text. -->
<script lang="ts">
  import type { Problem } from '../../api/types';
  import Advice from './Advice.svelte';

  let { problem }: { problem: Problem } = $props();
</script>

<strong class="semibold">{problem.cause}</strong>
<Advice text={problem.remedy} />
