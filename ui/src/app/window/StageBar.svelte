<!-- Takes the place of the top bar while presenting: where the talk is, and no settings. -->
<script lang="ts">
  import { getStageShortcuts } from '../../features/presenting/keys';
  import { getStage } from '../../features/presenting/stage.svelte';
  import { getUnderstudy } from '../../features/presenting/understudy.svelte';
  import { getTalk } from '../../features/talk/talk.svelte';
  import Icon from '../../kit/parts/Icon.svelte';
  import IconButton from '../../kit/parts/IconButton.svelte';
  import { getCompareShortcuts } from '../../screens/compare/keys';
  import Bar from '../frame/Bar.svelte';

  const stage = getStage();
  const talk = getTalk();
  const understudy = getUnderstudy();
  const { index, item } = $derived(stage);

  // Compare's shortcuts go on working, where the presenter's leave their keys free.
  const own = getStageShortcuts();
  const isTaken = (key: string) => own.some(({ keys }) => key in keys);
  const others = getCompareShortcuts().filter(({ keys }) => !Object.keys(keys).some(isTaken));
  const shortcuts = [...own, ...others];
</script>

<Bar {shortcuts}>
  <nav class="across" aria-label="Running order">
    {#if item}
      <IconButton icon="previous" label="Previous item" onclick={() => stage.go(index - 1)} />
      <span class="place muted tabular">{index + 1} / {talk.items.length}</span>
      <IconButton icon="next" label="Next item" onclick={() => stage.go(index + 1)} />
      <button class="title one-line" title="Show it again" onclick={() => stage.go(index)}>
        {item.title}
      </button>
    {/if}
  </nav>
  {#if understudy.canStepIn}
    <button class="button slim" onclick={() => understudy.stepIn()}>
      Switch to the recording <kbd class="muted">R</kbd>
    </button>
  {/if}
  {#if item}
    <button
      class="button quiet square"
      aria-label="My notes"
      title="My notes (M)"
      aria-pressed={stage.showsNotes}
      onclick={() => (stage.showsNotes = !stage.showsNotes)}
    >
      <Icon name="note" />
    </button>
  {/if}
  <IconButton icon="shrink" label="Stop presenting" onclick={() => stage.stop()} />
</Bar>

<style>
  nav {
    flex: 1;
    min-width: 0;
  }

  .place {
    margin-inline: 0.25rem;
  }

  .title {
    font-size: 1.12rem;
    font-weight: 640;
    margin-inline: 0.5rem;
  }
</style>
