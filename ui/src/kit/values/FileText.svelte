<!-- A text of several lines, such as a file. A card shows how it begins. -->
<script lang="ts">
  import { clipped, count } from '../text/format';
  import LongText from './LongText.svelte';

  const LINES_ON_A_CARD = 4;
  const LONGEST_LINE = 300;

  let { text, brief }: { text: string; brief: boolean } = $props();

  const lines = $derived(text.trimEnd().split('\n'));
  const hidden = $derived(brief ? lines.length - LINES_ON_A_CARD : 0);
</script>

<div class={['small', { brief }]}>
  <LongText
    text={(brief
      ? lines.slice(0, LINES_ON_A_CARD).map((line) => clipped(line, LONGEST_LINE))
      : lines
    ).join('\n')}
    code
  />
  {#if hidden > 0}<p class="muted">{count(hidden, 'more line')}</p>{/if}
</div>

<style>
  div {
    background: var(--surface);
    border-radius: 0.3rem;
    margin: 0.15rem 0;
    padding: 0.15rem 0.4rem;
  }

  /* Wrapped code is hard to read in a narrow lane. The inspector has the whole line. */
  .brief :global(pre) {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: pre;
  }
</style>
