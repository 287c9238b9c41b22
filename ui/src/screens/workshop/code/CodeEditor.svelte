<!-- One of the draft's files as text, with its faults marked. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import TaskStatus from '../../../kit/parts/TaskStatus.svelte';
  import { Task } from '../../../kit/state/task.svelte';
  import type { Draft } from '../draft/draft.svelte';
  import type { DraftFile } from '../draft/file.svelte';
  import type { Editor } from './editor';

  interface Props {
    draft: Draft;
    file: DraftFile;
    oncaret?: (line: number) => void;
  }

  let { draft, file, oncaret = () => {} }: Props = $props();
  let parent: HTMLElement;

  const loading = new Task<Editor>();
  const editor = $derived(loading.value);

  onMount(() => {
    void loading.run(async () => {
      const { Editor } = await import('./editor');
      const ontype = (text: string) => draft.write(file, text);
      return new Editor({ parent, fileName: file.name, text: file.text, ontype, oncaret });
    });
    return () => loading.value?.destroy();
  });

  $effect(() => editor?.show(file.text));

  $effect(() => editor?.mark(draft.checker.faults.filter((fault) => fault.file === file.name)));

  $effect(() => {
    const { sought } = draft;
    if (!editor || sought?.file !== file) return;
    untrack(() => editor.goTo(sought.line));
    draft.sought = null;
  });
</script>

<TaskStatus task={loading} />
<!-- The window would take a pasted [table] for a trace to import. -->
<div class="panel" bind:this={parent} onpaste={(event) => event.stopPropagation()}></div>

<style>
  div {
    border-radius: var(--radius);
    flex: 1 1 0;
    min-height: 8rem;
    overflow: hidden;
  }

  div:focus-within {
    border-color: var(--text);
  }

  @media (width < 900px) {
    div {
      flex: none;
      height: 24rem;
    }
  }
</style>
