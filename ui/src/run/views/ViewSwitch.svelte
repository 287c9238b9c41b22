<script lang="ts">
  import type { Setup } from '../../api/types';
  import Segments from '../../kit/parts/Segments.svelte';
  import type { Cursor } from '../state/cursor.svelte';
  import { viewIn, viewsOf } from './views';

  let { cursor, setup }: { cursor: Cursor; setup: Setup } = $props();
</script>

<Segments
  label="View"
  options={viewsOf(setup)}
  bind:value={() => viewIn(cursor.view, setup), (view) => cursor.showAs(view)}
  slim
/>
