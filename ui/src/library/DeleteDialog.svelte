<script lang="ts">
  import type { BotInfo, Command, Comparison } from '../api/types';
  import Dialog from '../parts/Dialog.svelte';
  import { titleOf } from '../text/format';

  interface Props {
    comparison: Comparison;
    bots: BotInfo[];
    change: (command: Command) => Promise<void>;
    onclose: () => void;
  }

  let { comparison, bots, change, onclose }: Props = $props();
  let onlyRun = $state<string | null>(null);

  const run = () =>
    change(
      onlyRun
        ? { command: 'delete_run', run: onlyRun }
        : { command: 'delete', comparison: comparison.id },
    );
</script>

<Dialog title="Delete “{comparison.title}”?" action={{ label: 'Delete', run }} {onclose}>
  {#if comparison.runs.length > 1}
    <div class="stack" role="radiogroup" aria-label="What to delete">
      <label>
        <input type="radio" name="what" value={null} bind:group={onlyRun} />The whole comparison
      </label>
      {#each comparison.runs as { id, setup } (id)}
        <label>
          <input type="radio" name="what" value={id} bind:group={onlyRun} />
          Only the {titleOf(setup.bot, bots).toLowerCase()} run
        </label>
      {/each}
    </div>
  {/if}
  <p class="muted">This cannot be undone.</p>
</Dialog>

<style>
  label {
    align-items: center;
    display: flex;
    gap: 0.6rem;
  }

  input {
    accent-color: var(--text);
    height: 1rem;
    width: 1rem;
  }
</style>
