<script lang="ts">
  import { withName } from '../../../kit/text/names';
  import type { Draft } from '../draft/draft.svelte';

  let { draft, tool }: { draft: Draft; tool: string } = $props();

  const list = $derived(draft.root.at('needs_approval'));
</script>

<label class="choice">
  <input
    type="checkbox"
    disabled={!draft.root.exists}
    bind:checked={
      () => list.names.includes(tool), (isIn) => list.setNames(withName(list.names, tool, isIn))
    }
  />
  <span>Needs approval <span class="small muted">Each call waits for you.</span></span>
</label>
