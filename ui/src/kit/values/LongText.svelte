<!-- Text exactly as written. A very long one is shown a part at a time. -->
<script lang="ts">
  import { clipped } from '../text/format';
  import { withoutImages } from '../text/images';
  import Marked from './Marked.svelte';
  import ShowMore, { FIRST_PART } from './ShowMore.svelte';

  const LONGEST_ON_A_CARD = 400;

  interface Props {
    text: string;
    code?: boolean;
    /** Whether a line of code that is too long goes on under its own beginning. */
    hanging?: boolean;
    /** For a card, which shows only how it begins. */
    brief?: boolean;
  }

  let { text: whole, code = false, hanging = false, brief = false }: Props = $props();
  let shown = $state(FIRST_PART);

  const text = $derived(clipped(withoutImages(whole), brief ? LONGEST_ON_A_CARD : Infinity));
</script>

{#if code && hanging}
  {const lines = $derived(text.slice(0, shown).split(/^/m))}
  <pre>{#each lines as line, index (index)}<span style:--indent={line.search(/\S|$/)}>{line}</span
      >{/each}</pre>
{:else if code}
  <pre>{text.slice(0, shown)}</pre>
{:else}
  <p class="verbatim"><Marked text={text.slice(0, shown)} /></p>
{/if}
<ShowMore length={text.length} bind:shown />

<style>
  span {
    --hang: min((var(--indent) + 2) * 1ch, 14ch);
    display: block;
    padding-left: var(--hang);
    text-indent: calc(-1 * var(--hang));
  }
</style>
