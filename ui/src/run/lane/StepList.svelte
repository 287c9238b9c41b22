<!-- A list that the cursor moves through. It draws only the rows near the cursor. -->
<script lang="ts" generics="Row extends { key: string }">
  import type { Snippet } from 'svelte';
  import { reveal } from '../../kit/parts/reveal';
  import { count } from '../../kit/text/format';
  import { nearby } from './nearby';

  const LIT_CONTEXT = 10;
  const CARDS_IN_A_BLOCK = 12;

  interface Props {
    label: string;
    rows: Row[];
    /** How many of them may be shown, if not all. */
    length?: number;
    /** The index of the row at the cursor. */
    current: number;
    /** The index of a row that is shown too, even if that hides the current one. */
    lit?: number;
    noun?: string;
    /** Whether the run has more than these rows. */
    isPartial?: boolean;
    /** Cards are tall and stand apart. Other rows are single lines. */
    cards?: boolean;
    isLater?: (row: Row, index: number) => boolean;
    onenter?: () => void;
    onchoose: (row: Row, index: number) => void;
    /** It stays at the top while the rows scroll under it. */
    head?: Snippet;
    /** `above` is the row that is drawn before it. */
    children: Snippet<[row: Row, index: number, above: Row | undefined]>;
  }

  let {
    label,
    rows,
    length = rows.length,
    current,
    lit,
    noun = 'step',
    isPartial = false,
    cards = false,
    isLater = (_, index) => index > current,
    onenter,
    onchoose,
    head,
    children,
  }: Props = $props();
  const id = $props.id();
  let scroller: HTMLElement;
  let list: HTMLElement;
  let headHeight = $state(0);

  const { start, end } = $derived(nearby(current, length, cards ? CARDS_IN_A_BLOCK : undefined));
  const currentKey = $derived(rows[current]?.key);

  function chooseAt(index: number) {
    const row = rows[index];
    if (row) onchoose(row, index);
  }

  // Keeps the cursor's row in view when the cursor moves, the row grows or the list is resized.
  $effect(() => {
    const row = list.children[current - start];
    if (!row || !currentKey) return;
    const litRow = lit === undefined ? undefined : list.children[lit - start];
    const observer = new ResizeObserver(() => {
      reveal(row, scroller, { covered: headHeight });
      if (litRow) reveal(litRow, scroller, { context: LIT_CONTEXT });
    });
    observer.observe(row);
    observer.observe(scroller);
    return () => observer.disconnect();
  });
</script>

<div class={['scroller', { headed: head }]} bind:this={scroller}>
  {#if head}<div class="head" bind:offsetHeight={headHeight}>{@render head()}</div>{/if}
  {#if start > 0}
    <button class="link" onclick={() => chooseAt(start - 1)}>
      {count(start, `earlier ${noun}`)}
    </button>
  {/if}
  <div
    role="listbox"
    tabindex="0"
    aria-label={label}
    aria-activedescendant="{id}-{current}"
    data-findable
    class={{ cards }}
    bind:this={list}
    onfocus={onenter}
  >
    {#each rows.slice(start, end) as row, offset (row.key)}
      {const index = $derived(start + offset)}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list has the focus, and keys.ts moves through it) -->
      <div
        class={{ greyed: isLater(row, index) }}
        id="{id}-{index}"
        role="option"
        aria-selected={index === current}
        onclick={() => onchoose(row, index)}
      >
        {@render children(row, index, offset > 0 ? rows[index - 1] : undefined)}
      </div>
    {/each}
  </div>
  {#if end < length}
    <button class="link" onclick={() => chooseAt(end)}>
      {isPartial ? `Later ${noun}s` : count(length - end, `later ${noun}`)}
    </button>
  {/if}
</div>

<style>
  .scroller {
    mask-image: linear-gradient(transparent, black 0.5rem calc(100% - 0.5rem), transparent);
    flex: 1;
    min-height: 0;
    overflow-y: auto;
    padding: 0.6rem;
  }

  .headed {
    mask-image: none;
    padding-top: 0;
  }

  .head {
    background: var(--surface);
    position: sticky;
    top: 0;
    z-index: 1;
  }

  .head,
  [role='listbox'] {
    min-width: var(--least-width, 0);
  }

  [role='listbox'] {
    display: flex;
    flex-direction: column;
    outline: none;
  }

  .scroller:has([role='listbox']:focus-visible) {
    mask-image: none;
    outline: 2px solid var(--text);
    outline-offset: -2px;
  }

  [role='option'] {
    cursor: pointer;
  }

  .cards {
    gap: 0.3rem;
  }

  /* Lets the browser skip the cards that are out of sight. The padding has room for their outlines. */
  .cards > [role='option'] {
    contain: paint;
    margin: -0.3rem;
    padding: 0.3rem;
  }

  .link {
    padding: 0.5rem;
    width: 100%;
  }
</style>
