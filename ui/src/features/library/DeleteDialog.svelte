<script lang="ts">
  import type { Comparison } from '../../api/types';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import TalkWarning from '../talk/TalkWarning.svelte';
  import { getLibrary } from './library.svelte';

  interface Props {
    comparison: Comparison;
    /** The lanes' titles. */
    titles: string[];
    onclose: () => void;
  }

  let { comparison, titles, onclose }: Props = $props();
  const library = getLibrary();
  let onlyRun = $state<string | null>(null);

  const lanes = $derived(comparison.runs.filter(({ setup }) => setup.turn === 0));
  const what = $derived(lanes.length < comparison.runs.length ? 'lane, in every turn' : 'run');

  const run = () =>
    library.change(
      comparison.id,
      onlyRun
        ? { command: 'delete_run', run: onlyRun }
        : { command: 'delete', comparisons: [comparison.id] },
    );
</script>

<Dialog title="Delete “{comparison.title}”?" action={{ label: 'Delete', run }} {onclose}>
  {#if lanes.length > 1}
    <div class="stack" role="radiogroup" aria-label="What to delete">
      <label class="choice">
        <input type="radio" name="what" value={null} bind:group={onlyRun} />The whole comparison
      </label>
      {#each lanes as { id }, index (id)}
        <label class="choice">
          <input type="radio" name="what" value={id} bind:group={onlyRun} />
          Only the {titles[index]?.replace(/^./, (first) => first.toLowerCase())}
          {what}
        </label>
      {/each}
    </div>
  {/if}
  <TalkWarning comparisons={[comparison.id]} />
  <p class="muted">This cannot be undone.</p>
</Dialog>
