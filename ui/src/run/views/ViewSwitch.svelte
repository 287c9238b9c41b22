<script lang="ts">
  import type { Setup } from '../../api/types';
  import Segments from '../../kit/parts/Segments.svelte';
  import { getCursor } from '../state/context';
  import { viewIn, viewsOf } from './views';

  let { setup }: { setup: Setup } = $props();

  const cursor = getCursor();
</script>

<Segments
  label="View"
  options={viewsOf(setup)}
  bind:value={() => viewIn(cursor.view, setup), (view) => cursor.showAs(view)}
  slim
/>
