<!-- A call to an MCP server as it travelled. -->
<script lang="ts">
  import Fetched from '../../calls/Fetched.svelte';
  import Exchange from '../../mcp/Exchange.svelte';
  import { getModelCalls } from '../../state/context';
  import { isReplayed } from '../../story/sources';
  import type { ToolStep } from '../../story/steps';

  let { run, step }: { run: string; step: ToolStep } = $props();

  const modelCalls = getModelCalls();
</script>

{#if isReplayed(step)}
  <p class="small">Replayed: nothing was sent in this run. This is the wire of its parent.</p>
{/if}
{#if step.original_output}
  <p class="small">You replaced this result, so the bot never saw it.</p>
{/if}
<Fetched from={modelCalls.wires} {run} {step}>
  {#snippet children({ exchange })}
    {#if exchange}
      <Exchange {exchange} />
    {:else}
      <p class="small muted">The log has no exchange for this step.</p>
    {/if}
  {/snippet}
</Fetched>
