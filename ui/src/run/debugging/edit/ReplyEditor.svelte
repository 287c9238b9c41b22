<!-- A model's reply, written by the user: text or a form, and any number of tool calls. -->
<script lang="ts">
  import { tick } from 'svelte';
  import Icon from '../../../kit/parts/Icon.svelte';
  import IconButton from '../../../kit/parts/IconButton.svelte';
  import TextArea from '../../../kit/parts/TextArea.svelte';
  import Name from '../../../kit/values/Name.svelte';
  import type { ReplyDraft } from './reply-draft.svelte';
  import ValueEditor from './ValueEditor.svelte';

  let { draft }: { draft: ReplyDraft } = $props();
  let editor: HTMLElement;

  const { tools, runsCode } = $derived(draft.offer);

  async function addCall(tool: string) {
    draft.addCall(tool);
    await tick();
    const added = [...editor.querySelectorAll('.call')].at(-1);
    added?.querySelector<HTMLElement>('.field')?.focus();
  }

  async function addPython() {
    const opening = `${draft.text.trimEnd()}\n\`\`\`python\n`.trimStart();
    draft.text = `${opening}\n\`\`\``;
    await tick();
    const box = editor.querySelector('textarea');
    box?.focus();
    box?.setSelectionRange(opening.length, opening.length);
  }
</script>

<div class="stack spaced" bind:this={editor}>
  {#if draft.formInUse}
    <ValueEditor draft={draft.formInUse} name="Form" />
  {:else}
    <TextArea
      label="Text of the reply"
      rows={draft.calls.length > 0 ? 1 : 3}
      code={runsCode}
      placeholder={draft.calls.length > 0 ? 'None is needed beside a call' : ''}
      bind:value={draft.text}
    />
  {/if}

  {#each draft.calls as call, index (call)}
    <div class="call" role="group" aria-label="Call {index + 1}: {call.name}">
      <div class="head across apart">
        <code><Name name={call.name} /></code>
        <IconButton icon="cross" label="Remove this call" onclick={() => draft.removeCall(call)} />
      </div>
      <ValueEditor draft={call.given} name="Arguments" />
    </div>
  {/each}

  {#if tools.length > 0}
    <div class="line">
      <span class="small muted">Ask for a tool:</span>
      {#each tools as { name, description } (name)}
        <button
          type="button"
          class="button slim"
          aria-label="Call {name}"
          title={description}
          onclick={() => addCall(name)}
        >
          <Icon name="plus" /><code>{name}</code>
        </button>
      {/each}
    </div>
  {:else if runsCode}
    <div class="line">
      <button type="button" class="button slim" onclick={addPython}>
        <Icon name="plus" />Python block
      </button>
      <span class="small muted">A reply without one is the answer.</span>
    </div>
  {/if}
</div>

<style>
  .call {
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    padding: 0 0.75rem 0.6rem;
  }

  .head {
    font-weight: 650;
    margin-right: -0.75rem;
  }
</style>
