<!-- What can be done with a saved comparison. All but its star show only under the pointer or focus. -->
<script lang="ts">
  import type { Comparison } from '../../api/types';
  import Icon from '../../kit/parts/Icon.svelte';
  import IconButton from '../../kit/parts/IconButton.svelte';
  import { getOverview, getProblems } from '../../kit/state/context';
  import { getExporter } from '../exporting/exporter.svelte';
  import { subjectOf } from '../exporting/subject';
  import { getTalk } from '../talk/talk.svelte';
  import DeleteDialog from './DeleteDialog.svelte';
  import { getLibrary } from './library.svelte';
  import RenameDialog from './RenameDialog.svelte';
  import TagsDialog from './TagsDialog.svelte';

  interface Props {
    comparison: Comparison;
    /** The lanes' titles. */
    titles: string[];
  }

  let { comparison, titles }: Props = $props();

  const exporter = getExporter();
  const library = getLibrary();
  const talk = getTalk();
  const { attempt } = getProblems();
  const overview = $derived(getOverview());
  let dialog = $state<'tags' | 'rename' | 'delete' | null>(null);

  const { id, starred } = $derived(comparison);
  const onclose = () => (dialog = null);
  const star = () => library.change(id, { command: 'star', comparison: id, starred: !starred });
  const addToTalk = () =>
    talk.add({ title: comparison.title, subject: { kind: 'comparison', comparison: id } });
</script>

<div class="rare">
  <IconButton icon="present" label="Add to the talk" onclick={() => attempt(addToTalk)} />
  <IconButton icon="tag" label="Tags" onclick={() => (dialog = 'tags')} />
  <IconButton icon="rename" label="Rename" onclick={() => (dialog = 'rename')} />
  <IconButton
    icon="export"
    label="Export"
    onclick={() => (exporter.subject = subjectOf(comparison, overview.bots))}
  />
  <IconButton icon="bin" label="Delete" onclick={() => (dialog = 'delete')} />
</div>
<button
  class="button quiet square"
  aria-label="Star"
  title="Star"
  aria-pressed={starred}
  onclick={() => attempt(star)}
>
  <Icon name="star" />
</button>

{#if dialog === 'tags'}
  <TagsDialog {comparison} {onclose} />
{:else if dialog === 'rename'}
  <RenameDialog {comparison} {onclose} />
{:else if dialog === 'delete'}
  <DeleteDialog {comparison} {titles} {onclose} />
{/if}

<style>
  .rare {
    display: flex;
  }

  .rare :global(.button) {
    width: 2rem;
  }

  @media (hover: hover) {
    :global(li:not(:hover, :focus-within)) .rare {
      opacity: 0;
    }
  }

  [aria-pressed='false'] {
    color: var(--muted);
  }

  [aria-pressed='true'] :global(svg) {
    fill: currentColor;
  }
</style>
