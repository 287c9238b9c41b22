<!-- The files that a case's virtual workspace begins with. -->
<script lang="ts">
  import type { WorkspaceFile } from '../../api/types';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import TaskStatus from '../../kit/parts/TaskStatus.svelte';
  import { getCall } from '../../kit/state/context';
  import { Task } from '../../kit/state/task.svelte';
  import FileBrowser from './FileBrowser.svelte';

  interface Props {
    scenario: string;
    name: string;
    /** A run whose snapshot is shown, in place of the scenario as it is now. */
    run: string | null;
    onclose: () => void;
  }

  let { scenario, name, run, onclose }: Props = $props();

  const call = getCall();

  const files = new Task<WorkspaceFile[]>();

  $effect(() => void files.run(() => call({ command: 'workspace', scenario, name, run })));
</script>

<Dialog title="The workspace “{name}”" wide {onclose}>
  <p class="muted">
    Each lane begins with its own copy of these files. They are virtual: no tool touches your disk.
    {#if run}They are shown as the run below had them. The scenario has changed since.{/if}
  </p>
  <TaskStatus task={files} />
  <FileBrowser files={files.value ?? []} />
</Dialog>
