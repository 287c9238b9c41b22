<!-- One item of the running order. Its notes stay folded, since this screen may be projected too. -->
<script lang="ts">
  import type { TalkItem } from '../../api/types';
  import { getLessons } from '../../features/lessons/lessons.svelte';
  import { getStage } from '../../features/presenting/stage.svelte';
  import { kindOf } from '../../features/talk/items';
  import { getTalk, type Item } from '../../features/talk/talk.svelte';
  import Icon from '../../kit/parts/Icon.svelte';
  import IconButton from '../../kit/parts/IconButton.svelte';
  import TextArea from '../../kit/parts/TextArea.svelte';
  import { getProblems } from '../../kit/state/context';

  interface Props {
    item: Item;
    index: number;
    onmove: (by: number) => void;
    onremove: () => void;
  }

  let { item, index, onmove, onremove }: Props = $props();

  const lessons = getLessons();
  const stage = getStage();
  const talk = getTalk();
  const { attempt } = getProblems();
  let showsNotes = $state(false);

  const edit = (change: Partial<TalkItem>) => attempt(() => talk.edit(item.key, change));

  function rename(field: HTMLInputElement) {
    field.value = field.value.trim() || item.title;
    void edit({ title: field.value });
  }

  function moveByKey(event: KeyboardEvent) {
    if (!event.altKey || !['ArrowUp', 'ArrowDown'].includes(event.key)) return;
    event.preventDefault();
    onmove(event.key === 'ArrowUp' ? -1 : 1);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (The keys come from its controls.) -->
<li class="line" aria-label={item.title} onkeydown={moveByKey}>
  <span class="number muted tabular">{index + 1}</span>
  <div class="about">
    <input
      aria-label="Title"
      autocomplete="off"
      value={item.title}
      onchange={(event) => rename(event.currentTarget)}
    />
    <p class="small muted">{kindOf(item.subject, lessons.shelf?.lessons)}</p>
  </div>
  <div class="actions across at-end">
    <button
      class="button slim quiet"
      aria-expanded={showsNotes}
      onclick={() => (showsNotes = !showsNotes)}
    >
      {#if item.notes.trim()}<Icon name="note" />Notes{:else}<span class="muted">
          Add notes
        </span>{/if}
    </button>
    <IconButton icon="present" label="Present from here" onclick={() => stage.start(index)} />
    <IconButton icon="up" label="Move up" onclick={() => onmove(-1)} />
    <IconButton icon="down" label="Move down" onclick={() => onmove(1)} />
    <IconButton icon="cross" label="Remove" onclick={onremove} />
  </div>
  {#if showsNotes}
    <div class="notes">
      <TextArea
        label="Private notes"
        placeholder="While you present, they show only if you press M."
        rows={3}
        bind:value={() => item.notes, (notes) => edit({ notes })}
      />
    </div>
  {/if}
</li>

<style>
  li {
    padding: 0.5rem 0.5rem 0.5rem 0.85rem;
  }

  .number {
    font-weight: 640;
    text-align: center;
    width: 1.4rem;
  }

  .about {
    flex: 1 1 12rem;
    min-width: 0;
  }

  input {
    background: none;
    border: 0;
    border-radius: 0.3rem;
    font-weight: 620;
    outline-offset: 0;
    padding: 0.15rem 0.3rem;
    text-overflow: ellipsis;
    width: 100%;
  }

  input:hover {
    background: var(--well);
  }

  p {
    padding-left: 0.3rem;
  }

  .actions :global(.square) {
    width: 2rem;
  }

  .notes {
    flex-basis: 100%;
    padding: 0 0.35rem 0.35rem 2.2rem;
  }
</style>
