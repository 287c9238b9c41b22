<!-- The tools that a server last listed, and which of them need no approval. -->
<script lang="ts">
  import type { McpServer, ToolSpec } from '../../../api/types';
  import { count, number } from '../../../kit/text/format';
  import { withName } from '../../../kit/text/names';
  import ToolSpecView from '../../../run/calls/ToolSpecView.svelte';

  interface Props {
    server: McpServer;
    tools: ToolSpec[];
    trust: (tools: string[]) => void;
  }

  let { server, tools, trust }: Props = $props();

  // A tick shows at once, so that a quick second one builds on it.
  let trusted = $derived(server.trusted_tools);
  const unasked = $derived(tools.filter(({ name }) => trusted.includes(name)).length);

  function setTrust(tool: string, isTrusted: boolean) {
    trusted = withName(trusted, tool, isTrusted);
    trust(trusted);
  }
</script>

{#if tools.length === 0}
  <p class="small">It has no tools.</p>
{:else}
  <details>
    <summary class="small">
      <b class="semibold">{count(tools.length, 'tool')}</b>
      <span class="muted">
        · {unasked > 0 ? `${number(unasked)} can run without asking` : 'every call needs approval'}
      </span>
    </summary>
    <div class="inside">
      <p class="small muted">
        A scenario gets them with <code>mcp_tools = [{JSON.stringify(server.name)}]</code>.
      </p>
      <ul class="rows" aria-label="Tools of {server.name}">
        {#each tools as tool, index (index)}
          <li>
            <ToolSpecView {tool} />
            <label class="choice small">
              <input
                type="checkbox"
                aria-label="Run without asking: {tool.name}"
                checked={trusted.includes(tool.name)}
                onchange={({ currentTarget }) => setTrust(tool.name, currentTarget.checked)}
              />
              Run without asking
            </label>
          </li>
        {/each}
      </ul>
    </div>
  </details>
{/if}

<style>
  .inside {
    padding-left: 1rem;
  }

  p {
    margin-block: 0.4rem;
  }

  li {
    align-items: start;
    border-top: 1px solid var(--line);
    column-gap: 1rem;
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    padding-block: 0.45rem;
  }
</style>
