<!-- Opens the files of a scenario as a run had them. -->
<script lang="ts">
  import type { ScenarioOfRun } from '../../api/types';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import FileBrowser from './FileBrowser.svelte';

  let { scenario, label }: { scenario: ScenarioOfRun; label: string } = $props();
  let isOpen = $state(false);

  // The scenario's own two files come before its data.
  const files = $derived(
    Object.entries(scenario.snapshot.files)
      .map(([path, text]) => ({ path, text, bytes: new Blob([text]).size }))
      .sort((one, other) => Number(one.path.includes('/')) - Number(other.path.includes('/'))),
  );
</script>

{#if files.length > 0}
  <button class="link" aria-haspopup="dialog" onclick={() => (isOpen = true)}>{label}</button>
{/if}
{#if isOpen}
  <div>
    <Dialog
      title="“{scenario.info.title}”, as this run had it"
      subtitle="The run keeps this snapshot, whatever becomes of the files. Its forks and follow-ups use it."
      wide
      onclose={() => (isOpen = false)}
    >
      <FileBrowser {files} />
    </Dialog>
  </div>
{/if}

<style>
  /* The link stands in small grey text, which its dialog must not inherit. */
  div {
    color: var(--text);
    display: contents;
    font-size: 1rem;
  }
</style>
