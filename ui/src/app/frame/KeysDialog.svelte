<script lang="ts">
  import Dialog from '../../kit/parts/Dialog.svelte';
  import type { KeyRow, Shortcut } from '../../kit/parts/shortcuts';
  import { getHost } from '../../kit/state/context';
  import { getOpenDialogs } from './open-dialogs.svelte';

  let { shortcuts, menuKeys }: { shortcuts: Shortcut[]; menuKeys: KeyRow[] } = $props();

  const openDialogs = getOpenDialogs();
  const { isReadOnly } = getHost();

  const shortened = (keys: string[]) => (keys.length > 3 ? [keys[0], 'to', keys.at(-1)] : keys);

  const rows = $derived([
    ...shortcuts.map(({ keys, does }) => ({ keys: Object.values(keys), does })),
    ...(isReadOnly ? [] : [{ keys: ['Enter'], does: 'In the prompt: run it' }]),
    ...menuKeys,
  ]);
</script>

<Dialog title="Keyboard shortcuts" wide onclose={() => (openDialogs.keys = false)}>
  <dl>
    {#each rows as { keys, does } (does)}
      <div>
        <dt class="across">
          {#each shortened(keys) as name (name)}
            {#if name === 'to'}to{:else}<kbd class="tag">{name}</kbd>{/if}
          {/each}
        </dt>
        <dd>{does}</dd>
      </div>
    {/each}
  </dl>
</Dialog>

<style>
  dl {
    columns: 26rem;
    gap: 2rem;
  }

  div {
    align-items: center;
    break-inside: avoid;
    display: grid;
    gap: 1rem;
    grid-template-columns: 11.5rem 1fr;
    padding-block: 0.3rem;
  }

  dt {
    gap: 0.3rem;
  }

  kbd {
    border-bottom-width: 2px;
    font-size: 0.9rem;
  }
</style>
