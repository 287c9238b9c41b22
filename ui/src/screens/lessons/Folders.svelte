<!-- The folders that lessons are read from. -->
<script lang="ts">
  import { refuse } from '../../api/problem';
  import type { LessonShelf } from '../../api/types';
  import { getLessons } from '../../features/lessons/lessons.svelte';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import FolderField from '../../kit/parts/FolderField.svelte';
  import Icon from '../../kit/parts/Icon.svelte';
  import { getCall, getProblems, getToast } from '../../kit/state/context';
  import { keepForm } from '../../kit/state/drafts.svelte';

  let { shelf }: { shelf: LessonShelf } = $props();

  const call = getCall();
  const lessons = getLessons();
  const toast = getToast();
  const { attempt } = getProblems();
  let isAdding = $state(false);
  const { form } = keepForm('lesson folder', { folder: '' });

  async function change(command: 'add_lesson_folder' | 'remove_lesson_folder', folder: string) {
    await call({ command, folder });
    await lessons.reloadShelf();
  }

  async function add() {
    if (!form.folder.trim()) refuse('No folder is named.', 'Give the path of one.');
    await change('add_lesson_folder', form.folder.trim());
    form.folder = '';
  }

  async function reload() {
    await lessons.reloadShelf();
    toast.say('The files have been read again.');
  }
</script>

<ul class="rows small" aria-label="Lesson folders">
  <li class="line">
    <Icon name="folder" /><code>{shelf.own_folder}</code><span class="muted">Copies go here</span>
  </li>
  {#each shelf.folders as folder (folder)}
    <li class="line">
      <Icon name="folder" /><code>{folder}</code>
      <button
        class="link"
        aria-label="Remove {folder}"
        title="Its files stay where they are"
        onclick={() => attempt(() => change('remove_lesson_folder', folder))}
      >
        Remove
      </button>
    </li>
  {/each}
</ul>
<div class="line">
  <button class="button slim" aria-haspopup="dialog" onclick={() => (isAdding = true)}>
    <Icon name="plus" />Add a folder
  </button>
  <button class="button slim" onclick={() => attempt(reload)}>Reload</button>
</div>

{#if isAdding}
  <Dialog
    title="Add a folder of lessons"
    subtitle="Its files are read where they are."
    action={{ label: 'Add', run: add }}
    onclose={() => (isAdding = false)}
  >
    <FolderField label="Folder" bind:value={form.folder} />
  </Dialog>
{/if}

<style>
  li,
  .link {
    min-height: 1.75rem;
  }
</style>
