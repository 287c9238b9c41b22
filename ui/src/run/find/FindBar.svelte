<!-- Moves the cursor from one step that holds some words to the next. -->
<script lang="ts">
  import Icon from '../../kit/parts/Icon.svelte';
  import IconButton from '../../kit/parts/IconButton.svelte';
  import { count, number } from '../../kit/text/format';
  import { getAhead } from '../state/ahead';
  import { getCursor, getViewer } from '../state/context';
  import type { Lane } from '../state/lane.svelte';
  import { nextOf } from '../story/findings';
  import { highlight } from './highlight';
  import { FIND_FIELD } from './keys';
  import { excerptOf, patternsOf, search } from './search';

  let { lane }: { lane: Lane } = $props();
  const cursor = getCursor();
  const viewer = getViewer();

  const position = $derived(cursor.positionIn(cursor.lane));
  const sought = $derived(viewer.sought ?? '');

  const patterns = $derived(patternsOf(sought));
  const ahead = getAhead();
  const everywhere = $derived(search(lane, patterns));
  const found = $derived(ahead.isHidden ? everywhere.filter((at) => at <= position) : everywhere);
  const here = $derived(found.indexOf(position));
  const moment = $derived(lane.moments[position]);
  const status = $derived.by(() => {
    if (patterns.length === 0) return '';
    const soFar = ahead.isHidden || lane.isPartial ? ' so far' : '';
    if (found.length === 0) return `No step${soFar} has this`;
    const all = count(found.length, 'step') + (lane.isPartial ? soFar : '');
    return here < 0 ? all : `${number(here + 1)} of ${all}`;
  });

  $effect(() => highlight(document.body, patterns));

  function go(by: 1 | -1) {
    const next = nextOf(found, position, by);
    if (next !== undefined) cursor.goTo(next);
  }

  function seek(words: string) {
    viewer.sought = words;
    if (here < 0) go(1);
  }

  function steer(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === 'Escape') viewer.sought = null;
    else if (event.key === 'Enter') go(event.shiftKey ? -1 : 1);
    else if (event.key === 'ArrowDown') go(1);
    else if (event.key === 'ArrowUp') go(-1);
    else return;
    event.preventDefault();
  }
</script>

<div class="panel across" role="search">
  <Icon name="search" />
  <input
    id={FIND_FIELD}
    class="field"
    type="search"
    aria-label="Find in this run"
    placeholder="Find in this run"
    autocomplete="off"
    spellcheck="false"
    bind:value={() => sought, seek}
    onkeydown={steer}
  />
  <IconButton icon="previous" label="Previous match" onclick={() => go(-1)} />
  <IconButton icon="next" label="Next match" onclick={() => go(1)} />
  <b class="small tabular" role="status">{status}</b>
  {#if moment && here >= 0}
    <p class="small muted one-line grow" data-findable>{excerptOf(moment, lane, patterns)}</p>
  {:else if status && found.length === 0}
    <p class="small muted one-line grow">System prompts and raw data are not searched.</p>
  {/if}
  <span>
    <IconButton icon="cross" label="Close the find bar" onclick={() => (viewer.sought = null)} />
  </span>
</div>

<style>
  div {
    border-radius: var(--radius);
    padding-left: 0.7rem;
  }

  input {
    appearance: none;
    flex: 0 1 18rem;
    margin-inline: 0.5rem 0.2rem;
    min-height: 1.9rem;
    min-width: 6rem;
    padding-block: 0;
  }

  /* The bar has a cross of its own. */
  input::-webkit-search-cancel-button {
    display: none;
  }

  b {
    font-weight: 620;
    margin-inline: 0.4rem 1rem;
    white-space: nowrap;
  }

  span {
    display: flex;
    margin-left: auto;
  }

  /* Colour means author, so a find is drawn inverted. */
  :global(::highlight(found)) {
    background-color: var(--text);
    color: var(--surface);
  }
</style>
