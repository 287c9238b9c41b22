<script lang="ts">
  import type { LocalModel } from '../../../api/types';
  import TaskStatus from '../../../kit/parts/TaskStatus.svelte';
  import TextField from '../../../kit/parts/TextField.svelte';
  import { getCall, getHost, getOverview, getProblems } from '../../../kit/state/context';
  import { keepForm } from '../../../kit/state/drafts.svelte';
  import { Task } from '../../../kit/state/task.svelte';
  import LocalRow from './LocalRow.svelte';

  const call = getCall();
  const host = getHost();
  const { attempt } = getProblems();
  const overview = $derived(getOverview());

  const search = new Task<LocalModel[]>();
  const { form } = keepForm('GGUF search', { place: '' });

  // What is here of a download changes after the search, and the overview keeps track of that.
  const found = $derived(
    search.value?.map((model) => {
      if (model.kind === 'file') return model;
      const here = overview.local_models.find(({ spec }) => spec === model.spec);
      return { ...model, ready: here?.ready ?? false, disk_bytes: here?.disk_bytes ?? 0 };
    }),
  );

  const find = () => search.run(() => call({ command: 'find_local', place: form.place }));

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void find();
  }

  async function browse() {
    const path = await host.pickGguf?.();
    if (!path) return;
    form.place = path;
    await find();
  }
</script>

<form class="entry" onsubmit={submit}>
  <TextField
    label="A Hugging Face repository, or a path on this computer"
    placeholder="OWNER/REPO, a link to it, or /path/to/model.gguf"
    bind:value={form.place}
  />
  <button class="button" disabled={!form.place.trim()}>Look up</button>
  {#if host.pickGguf}
    <button type="button" class="button" onclick={() => attempt(browse)}>Choose a file…</button>
  {/if}
</form>
<TaskStatus task={search} doing="Looking for GGUF files" />
{#if found?.length === 0}
  <p class="muted" role="status">There is no GGUF file there.</p>
{:else if found && !search.busy}
  <ul class="panel rows" aria-label="GGUF files found">
    {#each found as model (model.spec)}<LocalRow {model} />{/each}
  </ul>
{/if}
