<script lang="ts">
  import { tick } from 'svelte';
  import type { Role } from '../../../api/types';
  import Icon from '../../../kit/parts/Icon.svelte';
  import TextArea from '../../../kit/parts/TextArea.svelte';
  import { count } from '../../../kit/text/format';
  import CallText from '../../../kit/values/CallText.svelte';
  import { ROLES } from '../../story/roles';
  import type { MessagesDraft } from './messages-draft.svelte';

  let { draft }: { draft: MessagesDraft } = $props();
  let editor: HTMLElement;
  let shown = $state(12);

  // The system prompt and the question stay in view, and the middle of a long stack folds.
  const FIRST = 2;
  const hidden = $derived(Math.max(0, draft.entries.length - FIRST - shown));

  async function add(role: Role) {
    draft.add(role);
    await tick();
    [...editor.querySelectorAll('textarea')].at(-1)?.focus();
  }
</script>

<div class="stack" bind:this={editor}>
  {#each draft.entries as entry, index (entry)}
    {#if index < FIRST || index >= FIRST + hidden}
      {const { role, author, text, tool_calls } = $derived(entry.first)}
      {const name = $derived(`${index + 1}. ${ROLES[role].label}`)}
      {const changed = $derived(entry.text !== text)}
      <div
        class={['message tinted', { removed: entry.removed }]}
        data-author={changed ? 'you' : author}
      >
        <div class="line">
          <b class="small">{name}</b>
          {#if entry.removed || entry.added || changed}
            <span class="tag">{entry.removed ? 'Removed' : entry.added ? 'Added' : 'Changed'}</span>
          {/if}
          <button
            type="button"
            class="link"
            aria-label="{entry.removed ? 'Put back' : 'Remove'} message {index + 1}"
            onclick={() => draft.toggle(index)}
          >
            {entry.removed ? 'Put back' : 'Remove'}
          </button>
        </div>
        {#if !entry.removed}
          {#if text || tool_calls.length === 0}
            <TextArea label={name} bare code={role === 'tool'} bind:value={entry.text} />
          {/if}
          {#each tool_calls as call, at (at)}
            <p><CallText name={call.name} given={call.arguments} brief /></p>
          {/each}
        {/if}
      </div>
    {:else if index === FIRST}
      <button type="button" class="link" onclick={() => (shown += 50)}>
        {count(hidden, 'more message')}
      </button>
    {/if}
  {/each}
  <div class="line">
    <button type="button" class="button slim" onclick={() => add('user')}>
      <Icon name="plus" />User message
    </button>
    <button type="button" class="button slim" onclick={() => add('assistant')}>
      <Icon name="plus" />Model message
    </button>
  </div>
</div>

<style>
  .message {
    padding: 0.35rem 0.6rem 0.5rem 0.8rem;
  }

  .removed {
    background: var(--author-bar);
    outline: 1.5px dashed var(--line-strong);
    outline-offset: -1.5px;
  }

  b {
    color: var(--author);
    font-weight: 650;
  }

  .removed b {
    text-decoration: line-through;
  }

  .message .link {
    margin-left: auto;
  }
</style>
