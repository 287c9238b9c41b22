<!-- The files that a case's virtual workspace begins with. -->
<script lang="ts">
  import type { Call } from '../../api/call';
  import type { WorkspaceFile } from '../../api/types';
  import Dialog from '../../parts/Dialog.svelte';
  import TaskStatus from '../../parts/TaskStatus.svelte';
  import { Task } from '../../state/task.svelte';
  import FileBrowser from './FileBrowser.svelte';

  interface Props {
    call: Call;
    scenario: string;
    name: string;
    onclose: () => void;
  }

  let { call, scenario, name, onclose }: Props = $props();

  const files = new Task<WorkspaceFile[]>();

  $effect(() => void files.run(() => call({ command: 'workspace', scenario, name })));
</script>

<Dialog title="The workspace “{name}”" wide {onclose}>
  <p class="muted">
    Each lane begins with its own copy of these files. They are virtual: no tool touches your disk.
  </p>
  <TaskStatus task={files} />
  <FileBrowser files={files.value ?? []} />
</Dialog>
