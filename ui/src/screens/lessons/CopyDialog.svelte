<script lang="ts">
  import { untrack } from 'svelte';
  import type { LessonInfo } from '../../api/types';
  import { getLessons } from '../../features/lessons/lessons.svelte';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import FolderField from '../../kit/parts/FolderField.svelte';
  import { getCall } from '../../kit/state/context';
  import { keepForm } from '../../kit/state/drafts.svelte';

  interface Props {
    lesson: LessonInfo;
    ownFolder: string;
    oncopied: (file: string) => void;
    onclose: () => void;
  }

  let { lesson, ownFolder, oncopied, onclose }: Props = $props();

  const call = getCall();
  const lessons = getLessons();
  const kept = untrack(() => keepForm(`copy of ${lesson.id}`, { folder: '' }));
  const { form } = kept;

  async function copy() {
    const folder = form.folder.trim() || null;
    const file = await call({ command: 'copy_lesson', lesson: lesson.id, folder });
    if (folder) await call({ command: 'add_lesson_folder', folder });
    await lessons.reloadShelf();
    oncopied(file);
  }
</script>

<Dialog
  title="Copy “{lesson.title}”"
  subtitle="The copy is a text file for you to edit. Its recordings go with it."
  action={{ label: 'Copy the lesson', run: copy }}
  {kept}
  {onclose}
>
  <FolderField label="Folder" placeholder={ownFolder} bind:value={form.folder} />
  <p class="small muted">
    Left empty, it is your own lesson folder. Any other is added to those that are read.
  </p>
</Dialog>
