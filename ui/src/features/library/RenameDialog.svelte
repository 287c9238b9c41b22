<script lang="ts">
  import { untrack } from 'svelte';
  import type { Comparison } from '../../api/types';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import TextField from '../../kit/parts/TextField.svelte';
  import { keepForm } from '../../kit/state/drafts.svelte';
  import { getLibrary } from './library.svelte';

  let { comparison, onclose }: { comparison: Comparison; onclose: () => void } = $props();
  const library = getLibrary();
  const kept = untrack(() => keepForm(`title ${comparison.id}`, { title: comparison.title }));
  const { form } = kept;

  const run = () =>
    library.change(comparison.id, {
      command: 'rename',
      comparison: comparison.id,
      title: form.title,
    });
</script>

<Dialog title="Rename this comparison" action={{ label: 'Rename', run }} {kept} {onclose}>
  <TextField label="Title" bind:value={form.title} />
</Dialog>
