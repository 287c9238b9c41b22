<script lang="ts">
  import TextArea from '../../../kit/parts/TextArea.svelte';
  import { draftOf, isBlank } from '../../facts/form';
  import FormFields from '../../facts/FormFields.svelte';
  import type { ForkForm } from './fork-form.svelte';

  let { form }: { form: ForkForm } = $props();

  const { model, facts } = $derived(form.point.run.setup);
</script>

{#if model === null}
  <FormFields fields={form.factFields} roomy bind:draft={form.facts} />
{:else}
  <TextArea label="New prompt" rows={2} bind:value={form.prompt} />
  {#if form.factFields.length > 0}
    <details>
      <summary class="small muted">Its facts, without which it gets no verdict</summary>
      <div class="stack">
        <FormFields fields={form.factFields} roomy bind:draft={form.facts} />
        {#if facts !== null && isBlank(form.facts)}
          <button
            type="button"
            class="link"
            onclick={() => (form.facts = draftOf(form.factFields, facts))}
          >
            Copy the parent’s facts
          </button>
        {/if}
      </div>
    </details>
  {/if}
{/if}

<style>
  div {
    margin-top: 0.5rem;
  }

  .link {
    align-self: start;
  }
</style>
