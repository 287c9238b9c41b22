<!-- Names the edits that are on other tabs, so that none is out of mind. -->
<script lang="ts">
  import { titleOfEdit } from './kinds';
  import type { StepDraft } from './step-draft.svelte';

  /** `shown` is the id of the tab that is open. */
  let { draft, shown }: { draft: StepDraft; shown: string } = $props();
</script>

{#each draft.edited.filter((kind) => kind !== shown) as kind (kind)}
  {const title = $derived(titleOfEdit(kind, draft.step))}
  <p class="line small" role="status">
    <b>Your edit under “{title}” still counts.</b>
    <button type="button" class="link" onclick={() => draft.undo(kind)}>Undo that edit</button>
  </p>
{/each}
