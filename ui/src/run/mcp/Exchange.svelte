<!-- What travelled between the host and an MCP server, in order. -->
<script lang="ts">
  import type { McpExchange } from '../../api/types';
  import { count } from '../../kit/text/format';
  import { entriesOf } from './entries';
  import ExchangeEntry from './ExchangeEntry.svelte';

  let { exchange }: { exchange: McpExchange } = $props();

  const entries = $derived(entriesOf(exchange.lines));
</script>

<div class="stack">
  <details class="small">
    <summary class="muted">JSON-RPC with the MCP server <b>{exchange.server}</b></summary>
    <pre>{exchange.address}</pre>
  </details>
  {#if entries.length > 0}
    <ol class="rows stack" aria-label="Messages">
      {#each entries as entry, index (index)}<ExchangeEntry {entry} />{/each}
    </ol>
  {:else}
    <p class="small muted">Nothing was sent or received.</p>
  {/if}
  {#if exchange.lines_left_out > 0}
    <p class="small">Too much to keep: {count(exchange.lines_left_out, 'more line')}.</p>
  {/if}
</div>

<style>
  b {
    color: var(--text);
    font-weight: 620;
  }

  ol {
    gap: 0.25rem;
  }
</style>
