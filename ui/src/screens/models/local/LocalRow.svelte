<script lang="ts">
  import type { LocalModel } from '../../../api/types';
  import Dialog from '../../../kit/parts/Dialog.svelte';
  import Icon from '../../../kit/parts/Icon.svelte';
  import IconButton from '../../../kit/parts/IconButton.svelte';
  import ProblemNote from '../../../kit/parts/ProblemNote.svelte';
  import Row from '../../../kit/parts/Row.svelte';
  import TaskStatus from '../../../kit/parts/TaskStatus.svelte';
  import { getCall, getCatalog, getOverview } from '../../../kit/state/context';
  import { Task } from '../../../kit/state/task.svelte';
  import { bytes } from '../../../kit/text/format';
  import { figuresOf } from '../../../run/models/figures';
  import Preparing from '../../../run/models/Preparing.svelte';
  import { adding, includes } from '../../../run/settings/shortlist';
  import UseButton from '../choice/UseButton.svelte';

  let { model }: { model: LocalModel } = $props();

  const call = getCall();
  const catalog = getCatalog();
  const overview = $derived(getOverview());

  const change = new Task<unknown>();
  let deleting = $state(false);

  const { spec, kind, ready, disk_bytes } = $derived(model);
  const address = $derived({ spec, base_url: null });
  const going = $derived(catalog.downloads.going.get(spec));
  const failure = $derived(catalog.downloads.failed.get(spec));

  // While it is going, the progress bar knows better how much is here.
  const figures = $derived(figuresOf(going ? { ...model, disk_bytes: 0 } : model));

  async function send(command: 'download' | 'cancel_download' | 'delete_model') {
    catalog.downloads.failed.delete(spec);
    await call({ command, spec });
    await catalog.refresh();
  }

  const add = () => change.run(() => catalog.changeSettings((now) => adding(now, address)));
</script>

<Row title={model.title}>
  {#snippet tags()}
    {#if model.recommended}<span class="tag solid">Recommended</span>{/if}
    {#if ready && kind !== 'file'}<span class="tag">Downloaded</span>{/if}
  {/snippet}

  {#if model.summary}<p>{model.summary}</p>{/if}
  <p class="small muted">{figures.join(' · ')}</p>
  {#if !model.fits}
    <p class="small"><Icon name="warning" /> It needs more memory than this computer has.</p>
  {/if}
  {#if going}
    <div class="news small"><Preparing name={model.title} preparation={going} /></div>
  {:else if failure}
    <div class="news" role="alert"><ProblemNote problem={failure} /></div>
  {/if}
  <TaskStatus task={change} />

  {#snippet actions()}
    {#if going}
      <button class="button" onclick={() => change.run(() => send('cancel_download'))}>
        Cancel
      </button>
    {:else}
      {#if kind !== 'file' && disk_bytes > 0}
        <IconButton icon="bin" label="Delete" onclick={() => (deleting = true)} />
      {/if}
      {#if kind === 'file' && !includes(overview.settings.shortlist, address)}
        <button class="button" onclick={add}>Add to your models</button>
      {:else if kind !== 'file' && !ready}
        <button class="button" onclick={() => change.run(() => send('download'))}>
          <Icon name="download" />{disk_bytes > 0 ? 'Resume' : 'Download'}
        </button>
      {/if}
    {/if}
    {#if ready || (kind === 'catalogue' && model.fits)}<UseButton model={address} />{/if}
    {#if deleting}
      <Dialog
        title="Delete {model.title}?"
        action={{ label: 'Delete', run: () => send('delete_model') }}
        onclose={() => (deleting = false)}
      >
        <p>This frees {bytes(disk_bytes)}. You can download it again, and saved runs are kept.</p>
      </Dialog>
    {/if}
  {/snippet}
</Row>

<style>
  .news {
    margin-top: 0.35rem;
  }
</style>
