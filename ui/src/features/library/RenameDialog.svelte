<script lang="ts">
  import { untrack } from 'svelte';
  import type { Command, Comparison } from '../../api/types';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import TextField from '../../kit/parts/TextField.svelte';
  import { keepForm } from '../../kit/state/drafts.svelte';

  interface Props {
    comparison: Comparison;
    change: (command: Command) => Promise<void>;
    onclose: () => void;
  }

  let { comparison, change, onclose }: Props = $props();
  const kept = untrack(() => keepForm(`title ${comparison.id}`, { title: comparison.title }));
  const { form } = kept;

  const run = () => change({ command: 'rename', comparison: comparison.id, title: form.title });
</script>

<Dialog title="Rename this comparison" action={{ label: 'Rename', run }} {kept} {onclose}>
  <TextField label="Title" bind:value={form.title} />
</Dialog>
