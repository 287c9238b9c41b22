<script lang="ts">
  import { untrack } from 'svelte';
  import type { LessonInfo } from '../../api/types';
  import type { App } from '../../app/frame/app.svelte';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import FolderField from '../../kit/parts/FolderField.svelte';
  import { keepForm } from '../../kit/state/drafts.svelte';

  interface Props {
    app: App;
    lesson: LessonInfo;
    ownFolder: string;
    oncopied: (file: string) => void;
    onclose: () => void;
  }

  let { app, lesson, ownFolder, oncopied, onclose }: Props = $props();
  const kept = untrack(() => keepForm(`copy of ${lesson.id}`, { folder: '' }));
  const { form } = kept;

  async function copy() {
    const folder = form.folder.trim() || null;
    const file = await app.call({ command: 'copy_lesson', lesson: lesson.id, folder });
    if (folder) await app.call({ command: 'add_lesson_folder', folder });
    await app.lessons.reloadShelf();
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
  <FolderField
    label="Folder"
    placeholder={ownFolder}
    pick={app.host.pickFolder}
    bind:value={form.folder}
  />
  <p class="small muted">
    Left empty, it is your own lesson folder. Any other is added to those that are read.
  </p>
</Dialog>
