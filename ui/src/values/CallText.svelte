<!-- A tool call, written as a call. A brief one leaves out the names of its arguments. -->
<script lang="ts">
  import type { JsonValue } from '../api/types';
  import { fieldsOf } from '../text/json';

  let {
    name,
    given,
    brief = false,
  }: { name: string; given: JsonValue; brief?: boolean } = $props();

  // Arguments that are not an object are shown as the model wrote them.
  const fields = $derived(fieldsOf(given) ?? [['', given] as const]);
  const values = $derived(fields.map(([, value]) => JSON.stringify(value)));
</script>

{#if brief || fields.length === 0}
  <code><b>{name}</b>(<span class="together">{values.join(', ')})</span></code>
{:else}
  <code>
    <b>{name}</b>({#each fields as [key], index (key)}
      {const closing = $derived(index < fields.length - 1 ? ',' : ')')}
      <span class="argument">
        <span class="muted">{key && `${key}=`}</span>{values[index]}{closing}
      </span>
    {/each}
  </code>
{/if}

<style>
  code {
    font-size: 0.86em;
  }

  b {
    font-weight: 600;
  }

  .together {
    display: inline-block;
  }

  .argument {
    display: block;
    padding-left: 2ch;
  }
</style>
