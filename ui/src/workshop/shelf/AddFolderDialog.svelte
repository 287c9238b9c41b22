<script lang="ts">
  import Dialog from '../../parts/Dialog.svelte';
  import FolderField from '../../parts/FolderField.svelte';
  import type { App } from '../../state/app.svelte';
  import { keepForm } from '../../state/drafts.svelte';
  import { refuse } from '../../text/typed';

  let { app, onclose }: { app: App; onclose: () => void } = $props();
  const kept = keepForm('scenario folder', { folder: '' });
  const { form } = kept;

  async function add() {
    if (!form.folder.trim()) refuse('No folder is named.', 'Give the path of one.');
    await app.workshop.addFolder(form.folder.trim());
  }
</script>

<Dialog
  title="Add a scenario’s folder"
  subtitle="It is the one with scenario.toml in it. Its files are edited where they are."
  action={{ label: 'Add', run: add }}
  {kept}
  {onclose}
>
  <FolderField label="Folder" pick={app.host.pickFolder} bind:value={form.folder} />
</Dialog>
