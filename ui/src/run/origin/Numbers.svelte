<!-- A text whose numbers can be clicked, if it is something that a model or a call has claimed. -->
<script lang="ts">
  import { figuresIn } from './numbers';
  import TracedNumber from './TracedNumber.svelte';
  import { getScope, hasScope } from './tracer.svelte';

  const MOST_NUMBERS = 200;

  let { text, isArgument = false }: { text: string; isArgument?: boolean } = $props();

  const scope = hasScope() ? getScope() : null;
  const isClaim = $derived.by(() => {
    const kind = scope?.().moment.kind;
    return kind === 'model' || kind === 'end' || (isArgument && kind !== undefined);
  });
  const figures = $derived(isClaim ? figuresIn(text).slice(0, MOST_NUMBERS) : []);

  function textBefore(index: number): string {
    const previous = figures[index - 1];
    return text.slice(previous ? previous.start + previous.text.length : 0, figures[index]?.start);
  }
</script>

{#each figures as figure, index (index)}{textBefore(index)}<TracedNumber
    {figure}
  />{/each}{textBefore(figures.length)}
