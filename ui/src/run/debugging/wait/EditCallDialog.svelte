<script lang="ts">
  import { untrack } from 'svelte';
  import type { JsonValue, ToolSpec } from '../../../api/types';
  import Dialog from '../../../kit/parts/Dialog.svelte';
  import { keepForm } from '../../../kit/state/drafts.svelte';
  import { ValueDraft } from '../edit/value-draft.svelte';
  import ValueEditor from '../edit/ValueEditor.svelte';

  interface Props {
    /** Its run and step, under which what is typed is kept. */
    id: string;
    tool: string;
    given: JsonValue;
    spec: ToolSpec | undefined;
    allow: (edited: JsonValue) => Promise<void>;
    onclose: () => void;
  }

  let { id, tool, given, spec, allow, onclose }: Props = $props();

  const kept = untrack(() =>
    keepForm(`call ${id}`, new ValueDraft(spec?.parameters, given), ['form', 'json']),
  );
  const draft = kept.form;
  const run = () => allow(draft.read());
</script>

<Dialog title="Edit the call of {tool}" action={{ label: 'Allow as edited', run }} {kept} {onclose}>
  {#if spec}<p>{spec.description}</p>{/if}
  <ValueEditor {draft} name="Arguments" />
  <p class="small muted">
    The tool runs with your arguments. A run that you have overruled gets no verdict.
  </p>
</Dialog>
