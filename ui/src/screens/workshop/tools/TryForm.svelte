<!-- Calls a tool by hand, as the texts are now. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { ToolSpec, TriedTool } from '../../../api/types';
  import Icon from '../../../kit/parts/Icon.svelte';
  import TaskStatus from '../../../kit/parts/TaskStatus.svelte';
  import { getCall } from '../../../kit/state/context';
  import { keepForm } from '../../../kit/state/drafts.svelte';
  import { Task } from '../../../kit/state/task.svelte';
  import { draftOf, factsOf, fieldsIn, type FormField } from '../../../run/facts/form';
  import FormFields from '../../../run/facts/FormFields.svelte';
  import type { Draft } from '../draft/draft.svelte';
  import TriedView from './TriedView.svelte';

  interface Props {
    draft: Draft;
    spec: ToolSpec;
    /** What trying it does outside Passlight, if anything. */
    caution?: string;
  }

  let { draft, spec, caution }: Props = $props();

  const call = getCall();
  const { form } = untrack(() =>
    keepForm(`try ${draft.id} ${spec.name}`, { typed: draftOf([], null) }),
  );
  let triedPython = $state('');

  const trying = new Task<TriedTool>();
  const fields = $derived(fieldsIn(spec.parameters).map(forTrying));

  /** Any number goes through, so that the tool's own refusal shows. The schema above has the words. */
  function forTrying(field: FormField): FormField {
    const kind = field.kind === 'integer' ? 'number' : field.kind;
    return {
      ...field,
      kind,
      label: field.name,
      description: '',
      fields: field.fields.map(forTrying),
    };
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (trying.busy) return;
    void trying.run(async () => {
      const { id: scenario, texts } = draft;
      const request = { scenario, texts, tool: spec.name, arguments: factsOf(fields, form.typed) };
      const tried = await call({ command: 'try_tool', request });
      triedPython = texts.python;
      return tried;
    });
  }
</script>

<form class="stack" aria-label="Try it" onsubmit={submit}>
  <h2 class="eyebrow">Try it</h2>
  <FormFields {fields} roomy bind:draft={form.typed} />
  <div class="line">
    <button class="button"><Icon name="play" />Try</button>
    {#if caution}<span class="small muted grow">{caution}</span>{/if}
  </div>
</form>
<TaskStatus task={trying} doing="Calling {spec.name}" />
<div role="status">
  {#if trying.value && !trying.busy}
    <TriedView tried={trying.value} isOld={triedPython !== draft.python.text} />
  {/if}
</div>

<style>
  form :global(.roomy > div:not(.records, .wide)) {
    width: 7rem;
  }
</style>
