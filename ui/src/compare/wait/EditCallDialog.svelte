<script lang="ts">
  import { untrack } from 'svelte';
  import type { JsonValue, ToolSpec } from '../../api/types';
  import Dialog from '../../parts/Dialog.svelte';
  import { draftOf, factsOf, fieldsIn, jsonOf } from '../facts/form';
  import FormFields from '../facts/FormFields.svelte';
  import { fitsForm } from './edit-call';

  interface Props {
    tool: string;
    given: JsonValue;
    spec: ToolSpec | undefined;
    allow: (edited: JsonValue) => Promise<void>;
    onclose: () => void;
  }

  let { tool, given, spec, allow, onclose }: Props = $props();

  const fields = untrack(() => fieldsIn(spec?.parameters));
  let draft = $state(untrack(() => draftOf(fields, given)));
  /** `null` while the form is in use. */
  let json = $state(untrack(() => (fitsForm(fields, given) ? null : written(given))));

  function written(value: JsonValue): string {
    return JSON.stringify(value, null, 2);
  }

  function switchToJson() {
    try {
      json = written(factsOf(fields, draft));
    } catch {
      // A form that is half filled in has no JSON.
      json = written(given);
    }
  }

  const run = () => allow(json === null ? factsOf(fields, draft) : jsonOf('text', json));
</script>

<Dialog title="Edit the call of {tool}" action={{ label: 'Allow as edited', run }} {onclose}>
  {#if spec}<p>{spec.description}</p>{/if}
  {#if json === null}
    <FormFields {fields} roomy bind:draft />
  {:else}
    <textarea
      class="field"
      rows="8"
      aria-label="Arguments as JSON"
      spellcheck="false"
      bind:value={json}></textarea>
  {/if}
  <p class="line small muted">
    The tool runs with your arguments. A run that you have overruled gets no verdict.
    {#if json === null}
      <button type="button" class="link" onclick={switchToJson}>Edit as JSON</button>
    {/if}
  </p>
</Dialog>

<style>
  textarea {
    font-family: var(--mono);
    font-size: 0.9rem;
    resize: vertical;
  }

  .line {
    justify-content: space-between;
  }
</style>
