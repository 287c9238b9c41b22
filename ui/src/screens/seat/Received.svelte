<!-- What a model call is sent, word for word. A model knows the roles, and not who really wrote. -->
<script lang="ts">
  import type { Message, ModelCall, ToolProtocol } from '../../api/types';
  import Authored from '../../kit/parts/Authored.svelte';
  import { count } from '../../kit/text/format';
  import CallText from '../../kit/values/CallText.svelte';
  import JsonText from '../../kit/values/JsonText.svelte';
  import LongText from '../../kit/values/LongText.svelte';
  import ToolSpecView from '../../run/calls/ToolSpecView.svelte';
  import { ROLES } from '../../run/story/roles';

  let { call, protocol }: { call: ModelCall; protocol: ToolProtocol | null } = $props();
  let shown = $state(30);

  const { messages, tools, schema, resent } = $derived(call);
  const opening = $derived(messages[0]?.role === 'system' ? 1 : 0);
  const start = $derived(Math.max(opening, messages.length - shown));

  function scrollToNewest(scroller: HTMLElement) {
    if (resent) scroller.scrollTop = scroller.scrollHeight;
  }
</script>

{#snippet said({ role, text, tool_calls }: Message, index: number)}
  <Authored {...ROLES[role]} tag={resent && index >= resent ? 'New' : undefined}>
    {#if text}<LongText {text} code={role === 'tool'} />{/if}
    {#each tool_calls as { name, arguments: given }, at (at)}
      <p><CallText {name} {given} /></p>
    {/each}
  </Authored>
{/snippet}

<section class="panel downward" aria-label="What you are sent">
  <h2>What you are sent</h2>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <div class="stack" tabindex="0" {@attach scrollToNewest}>
    {#each messages.slice(0, opening) as message, index (index)}
      {@render said(message, index)}
    {/each}
    <!-- Under the prompt protocol, the system prompt has listed them. -->
    {#if protocol === 'native'}
      <Authored author="host" label="{count(tools.length, 'tool')} that you can ask for">
        <div class="stack">
          {#each tools as tool (tool.name)}<ToolSpecView {tool} />{/each}
        </div>
      </Authored>
    {/if}
    {#if schema !== null}
      <Authored author="host" label="The shape that your reply must have">
        <details>
          <summary class="small muted">Its schema</summary>
          <JsonText value={schema} />
        </details>
      </Authored>
    {/if}
    {#if start > opening}
      <button class="link" onclick={() => (shown += 100)}>
        {count(start - opening, 'earlier message')}
      </button>
    {/if}
    {#each messages.slice(start) as message, offset (start + offset)}
      {@render said(message, start + offset)}
    {/each}
  </div>
</section>

<style>
  h2 {
    padding: 0.8rem 1rem 0.6rem;
  }

  [tabindex] {
    outline-offset: -2px;
    overflow-y: auto;
    padding: 0 1rem 1rem;
  }
</style>
