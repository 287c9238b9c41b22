<script lang="ts">
  import type { Memory } from '../../api/types';
  import Select from '../../kit/parts/Select.svelte';

  const MEMORIES: { id: Memory; title: string }[] = [
    { id: 'full', title: 'Full: all earlier turns are sent again' },
    { id: 'trimmed', title: 'Trimmed: the latest turns, as many as fit' },
    { id: 'off', title: 'Off: each follow-up is sent alone' },
  ];

  let { memory = $bindable() }: { memory: Memory } = $props();
</script>

<Select label="Memory in the next conversation" inForm options={MEMORIES} bind:value={memory} />
