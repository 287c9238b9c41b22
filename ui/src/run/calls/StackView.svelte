<!-- The stack of messages as one model call was sent it. -->
<script lang="ts">
  import type { ModelCall } from '../../api/types';
  import { reveal } from '../../kit/parts/reveal';
  import { count } from '../../kit/text/format';
  import JsonText from '../../kit/values/JsonText.svelte';
  import type { Delivery } from './delivery';
  import HostFold from './HostFold.svelte';
  import MessageView from './MessageView.svelte';
  import { describeImportedStack, describeStack, splitStack } from './stack';
  import ToolSpecView from './ToolSpecView.svelte';

  interface Props {
    call: ModelCall;
    delivery?: Delivery;
    /** What the author of the user's messages is called. */
    user?: string;
    imported?: boolean;
  }

  let { call, delivery = 'sent', user, imported = false }: Props = $props();

  const { system, examples, conversation } = $derived(splitStack(call));
  // Whatever is new is in view, unless that is a whole long stack.
  let shown = $derived(
    Math.max(8, Math.min(100, conversation.filter(({ isNew }) => isNew).length)),
  );
  const hidden = $derived(conversation.length - shown);
  let summary: HTMLElement;

  function showNew() {
    const scroller = summary.closest('[data-scrolls]');
    const fresh = [...(scroller?.querySelectorAll('[data-new]') ?? [])];
    // The first has the last word, in case they do not all fit.
    for (const message of fresh.reverse()) if (scroller) reveal(message, scroller);
  }
</script>

<p class="small muted" bind:this={summary}>
  {imported ? describeImportedStack(call) : describeStack(call, delivery)}
  {#if conversation.some(({ isNew }) => isNew)}
    <button class="link" onclick={showNew}>Show the new</button>
  {/if}
</p>

{#each system as entry (entry.index)}<MessageView {...entry} />{/each}
{#if call.tools.length > 0}
  <HostFold label="{count(call.tools.length, 'tool')} offered">
    {#each call.tools as tool, index (index)}<ToolSpecView {tool} />{/each}
  </HostFold>
{/if}
{#if call.schema !== null}
  <HostFold label="the shape the reply must have">
    <JsonText value={call.schema} />
  </HostFold>
{/if}
{#if examples.length > 0}
  <HostFold label="worked examples, {count(examples.length, 'message')}">
    {#each examples as entry (entry.index)}<MessageView {...entry} />{/each}
  </HostFold>
{/if}
{#if hidden > 0}
  <button class="link" onclick={() => (shown += 100)}>
    {count(hidden, 'earlier message')}
  </button>
{/if}
{#each conversation.slice(-shown) as entry (entry.index)}<MessageView {...entry} {user} />{/each}
