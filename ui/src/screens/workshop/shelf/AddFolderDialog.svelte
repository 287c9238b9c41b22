<script lang="ts">
  import { refuse } from '../../../api/problem';
  import Dialog from '../../../kit/parts/Dialog.svelte';
  import FolderField from '../../../kit/parts/FolderField.svelte';
  import { keepForm } from '../../../kit/state/drafts.svelte';
  import { getWorkshop } from '../state/workshop.svelte';

  let { onclose }: { onclose: () => void } = $props();

  const workshop = getWorkshop();
  const kept = keepForm('scenario folder', { folder: '' });
  const { form } = kept;

  async function add() {
    if (!form.folder.trim()) refuse('No folder is named.', 'Give the path of one.');
    await workshop.addFolder(form.folder.trim());
  }
</script>

<Dialog
  title="Add a scenario’s folder"
  subtitle="It is the one with scenario.toml in it. Its files are edited where they are."
  action={{ label: 'Add', run: add }}
  {kept}
  {onclose}
>
  <FolderField label="Folder" bind:value={form.folder} />
</Dialog>
