<script lang="ts">
  import { toProblem } from '../../../api/problem';
  import type { Problem } from '../../../api/types';
  import ProblemNote from '../../../kit/parts/ProblemNote.svelte';
  import TextArea from '../../../kit/parts/TextArea.svelte';
  import FormFields from '../../facts/FormFields.svelte';
  import { additionsIn } from './schema';
  import { written, type ValueDraft } from './value-draft.svelte';

  /** `name` says what the value is, such as "Arguments". */
  let { draft, name }: { draft: ValueDraft; name: string } = $props();
  let problem = $state.raw<Problem | null>(null);

  const additions = $derived(additionsIn(draft.schema));

  function attempt(change: () => void) {
    try {
      change();
      problem = null;
    } catch (thrown) {
      problem = toProblem(thrown);
    }
  }
</script>

<div class="stack">
  {#if draft.json === null}
    {#if draft.fields.length > 0}
      <FormFields fields={draft.fields} roomy bind:draft={draft.form} />
      <button type="button" class="link" onclick={() => draft.switchToJson()}>Edit as JSON</button>
    {:else}
      <p class="small muted">There is nothing to fill in.</p>
    {/if}
  {:else}
    <TextArea label="{name} as JSON" code rows={4} bind:value={draft.json} />
    {#if additions.length > 0}
      <div class="line">
        <span class="small muted">Add to {additions[0]?.list}:</span>
        {#each additions as addition, index (index)}
          <button
            type="button"
            class="button slim"
            aria-label="Add {addition.title} to {addition.list}"
            onclick={() => attempt(() => draft.add(addition))}
          >
            {addition.title}
          </button>
        {/each}
      </div>
    {/if}
    {#if draft.hasForm}
      <button type="button" class="link" onclick={() => attempt(() => draft.switchToForm())}>
        Edit in the form
      </button>
    {/if}
    {#if problem}<div role="alert"><ProblemNote {problem} /></div>{/if}
    {#if draft.schema !== undefined}
      <details>
        <summary class="small muted">The schema that it must follow</summary>
        <pre>{written(draft.schema)}</pre>
      </details>
    {/if}
  {/if}
</div>

<style>
  .link {
    align-self: end;
  }

  pre {
    max-height: 16rem;
    overflow-y: auto;
  }
</style>
