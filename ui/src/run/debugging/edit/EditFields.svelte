<!-- The fields for one kind of edit, and what the run will make of it. -->
<script lang="ts">
  import Segments from '../../../kit/parts/Segments.svelte';
  import TextArea from '../../../kit/parts/TextArea.svelte';
  import { effectOfEdit, titleOfEdit, type EditKind, type Occasion } from './kinds';
  import MessagesEditor from './MessagesEditor.svelte';
  import ReplyEditor from './ReplyEditor.svelte';
  import type { StepDraft } from './step-draft.svelte';
  import ValueEditor from './ValueEditor.svelte';

  const READINGS = [
    { id: 'json', title: 'JSON' },
    { id: 'text', title: 'Plain text' },
  ] as const;

  let { draft, kind, occasion }: { draft: StepDraft; kind: EditKind; occasion: Occasion } =
    $props();

  const { step } = $derived(draft);
</script>

<p class="small muted">{effectOfEdit(kind, step, occasion)}</p>
{#if kind === 'messages' && draft.messages}
  <MessagesEditor draft={draft.messages} />
{:else if kind === 'reply' && draft.reply}
  <ReplyEditor draft={draft.reply} />
{:else if kind === 'arguments' && draft.given}
  <ValueEditor draft={draft.given} name="Arguments" />
{:else if kind === 'code'}
  <TextArea label="Python" code rows={5} bind:value={draft.code} />
{:else if kind === 'result'}
  <TextArea
    label={titleOfEdit(kind, step)}
    bare
    code={step.action.kind !== 'ask'}
    rows={3}
    bind:value={draft.result}
  />
  {#if step.action.kind === 'tool'}
    <Segments label="The result is" options={[...READINGS]} bind:value={draft.resultIs} />
  {/if}
{:else}
  <TextArea label="Error message" rows={2} bind:value={draft.error} />
{/if}
