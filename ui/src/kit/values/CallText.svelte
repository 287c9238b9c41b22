<!-- A tool call, written as a call. A brief one leaves out the names of its arguments. -->
<script lang="ts">
  import type { JsonValue } from '../../api/types';
  import { clipped } from '../text/format';
  import { fieldsOf, hasLines } from '../text/json';
  import { foldedArgument, wholeArgument } from './argument';
  import Marked from './Marked.svelte';
  import Name from './Name.svelte';
  import ShowMore, { FIRST_PART } from './ShowMore.svelte';

  const LONGEST_ON_A_CARD = 240;

  interface Props {
    name: string;
    given: JsonValue;
    brief?: boolean;
    /** Whether a text of several lines is only counted. */
    folded?: boolean;
    /** How many characters of an argument show before it is unfolded. */
    firstPart?: number;
  }

  let { name, given, brief = false, folded = brief, firstPart = FIRST_PART }: Props = $props();

  let shown = $derived(firstPart);

  // Arguments that are not an object are shown as the model wrote them. A trace may have none.
  const fields = $derived(fieldsOf(given) ?? (given === null ? [] : [['', given] as const]));
  const written = $derived(folded ? foldedArgument : wholeArgument);
  const most = $derived(brief ? LONGEST_ON_A_CARD : shown);
  const longest = $derived(
    fields.reduce((so, [, value]) => Math.max(so, written(value).length), 0),
  );
</script>

{#snippet argument(value: JsonValue)}
  {const text = $derived(clipped(written(value), most))}
  {#if hasLines(value)}{text}{:else}<Marked {text} isArgument />{/if}
{/snippet}

{#if brief || fields.length === 0}
  <code>
    <b class="semibold"><Name {name} /></b>(<span class="together">
      {#each fields as [key, value], index (key)}{index > 0 ? ', ' : ''}{@render argument(
          value,
        )}{/each})
    </span>
  </code>
{:else}
  <code>
    <b class="semibold"><Name {name} /></b>({#each fields as [key, value], index (key)}
      {const closing = $derived(index < fields.length - 1 ? ',' : ')')}
      <span class="argument">
        <span class="muted">{key && `${key}=`}</span><span class="verbatim">
          {@render argument(value)}
        </span>{closing}
      </span>
    {/each}
  </code>
  <ShowMore length={longest} bind:shown />
{/if}

<style>
  code {
    font-size: 0.86em;
  }

  .together {
    display: inline-block;
  }

  .argument {
    display: block;
    padding-left: 2ch;
  }
</style>
