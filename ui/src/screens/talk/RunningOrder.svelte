<script lang="ts">
  import { tick } from 'svelte';
  import { cueSheet } from '../../features/talk/items';
  import { getTalk, type Item } from '../../features/talk/talk.svelte';
  import Icon from '../../kit/parts/Icon.svelte';
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import { getHost, getProblems } from '../../kit/state/context';
  import AddItemsDialog from './AddItemsDialog.svelte';
  import OrderRow from './OrderRow.svelte';

  const host = getHost();
  const talk = getTalk();
  const { attempt } = getProblems();
  let isAdding = $state(false);
  let removed = $state.raw<{ item: Item; index: number } | null>(null);
  let undo = $state<HTMLElement>();
  /** What has just been moved, for a screen reader too. */
  let news = $state('');

  async function move(item: Item, index: number) {
    const focused = document.activeElement;
    void attempt(() => talk.place(item, index));
    removed = null;
    news = `“${item.title}” is now number ${index + 1} of ${talk.items.length}.`;
    // A row that is moved in the page loses the focus.
    await tick();
    if (focused instanceof HTMLElement) focused.focus();
  }

  async function remove(item: Item, index: number) {
    void attempt(() => talk.remove(item.key));
    removed = { item, index };
    news = `“${item.title}” is removed.`;
    await tick();
    undo?.focus();
  }

  const saveNotes = () => attempt(() => host.saveFile('talk-notes.md', cueSheet(talk.items)));
</script>

<section class="stack" aria-label="Running order">
  <div class="line">
    <h2>Running order</h2>
    {#if talk.items.some(({ notes }) => notes.trim())}
      <button class="button slim quiet" onclick={saveNotes}>
        <Icon name="export" />Save the notes
      </button>
    {/if}
    <button class="button slim" aria-haspopup="dialog" onclick={() => (isAdding = true)}>
      <Icon name="plus" />Add
    </button>
  </div>
  {#if talk.trouble}
    {const problem = $derived({
      cause: `Your latest edits are not saved yet. ${talk.trouble.cause}`,
      remedy: 'Keep this page open. They are saved as soon as that is possible.',
    })}
    <div role="status"><ProblemNote {problem} boxed /></div>
  {/if}
  {#if talk.items.length > 0}
    <ol class="panel rows">
      {#each talk.items as item, index (item.key)}
        <OrderRow
          {item}
          {index}
          onmove={(by) => talk.items[index + by] && move(item, index + by)}
          onremove={() => remove(item, index)}
        />
      {/each}
    </ol>
  {:else}
    <p class="panel empty muted">
      Nothing yet. Add lesson pages, comparisons and sets of trials, and the clicker takes you
      through them in turn.
    </p>
  {/if}
  <p class="line small muted news">
    <span role="status">{news}</span>
    {#if removed}
      {const { item, index } = $derived(removed)}
      <button
        class="link"
        bind:this={undo}
        onclick={() => move(item, Math.min(index, talk.items.length))}
      >
        Undo
      </button>
    {/if}
  </p>
</section>

{#if isAdding}<AddItemsDialog onclose={() => (isAdding = false)} />{/if}

<style>
  h2 {
    margin-right: auto;
  }

  .empty {
    border-style: dashed;
    padding: 2rem;
    text-align: center;
  }

  .news {
    margin-bottom: -1.2rem;
    min-height: 1.2rem;
  }
</style>
