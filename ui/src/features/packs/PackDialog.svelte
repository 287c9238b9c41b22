<!-- A class pack on its way: where it is, then the copying, then what was copied. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import FolderField from '../../kit/parts/FolderField.svelte';
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import ProgressBar from '../../kit/parts/ProgressBar.svelte';
  import { getHost, getOverview, getProblems } from '../../kit/state/context';
  import { keepForm } from '../../kit/state/drafts.svelte';
  import { bytes } from '../../kit/text/format';
  import { inside, wholePath } from './folder';
  import ModelChoice from './ModelChoice.svelte';
  import { packableIn } from './packable';
  import PackContents from './PackContents.svelte';
  import { getPacks } from './packs.svelte';

  const host = getHost();
  const packs = getPacks();
  const { attempt } = getProblems();
  const overview = $derived(getOverview());
  const writes = $derived(packs.shown === 'write');
  const models = $derived(packableIn(overview));
  const { form } = untrack(() => keepForm(`pack ${packs.shown}`, { folder: '' }));
  let model = $state(
    untrack(
      () =>
        (models.find(({ spec }) => spec === overview.settings.model) ?? models[0])?.spec ?? null,
    ),
  );

  const onclose = () => (packs.shown = null);
  const run = async () =>
    writes ? packs.write(wholePath(form.folder), model) : packs.load(wholePath(form.folder));

  async function pick() {
    const picked = (await host.pickFolder?.()) ?? null;
    // A stick is seldom empty, and a pack needs a folder of its own.
    return picked && writes ? inside(picked, 'passlight-pack') : picked;
  }
</script>

{#if packs.progress}
  {const { done, total } = $derived(packs.progress)}
  <Dialog
    title={writes ? 'Writing the class pack' : 'Loading the class pack'}
    subtitle="Leave the stick in. The copying goes on if you close this."
    {onclose}
  >
    <ProgressBar label="Copying" share={total > 0 ? done / total : undefined} />
    <p class="line tabular apart">
      {total > 0 ? `${bytes(done)} of ${bytes(total)}` : 'Copying…'}
      <button
        type="button"
        class="button slim"
        disabled={packs.wasCancelled}
        onclick={() => attempt(() => packs.cancel())}
      >
        Cancel the copying
      </button>
    </p>
  </Dialog>
{:else if packs.report}
  <Dialog title="The class pack is {writes ? 'written' : 'loaded'}" {onclose}>
    <PackContents report={packs.report} wasWritten={writes} />
  </Dialog>
{:else}
  <Dialog
    title={writes ? 'Write a class pack' : 'Load a class pack'}
    subtitle={writes
      ? 'A model and all lessons and scenarios, your own too, in one folder. Your runs, notes, keys and MCP servers stay here.'
      : 'Takes the model, the lessons and the scenarios from your teacher’s folder, with no download.'}
    action={{ label: writes ? 'Write' : 'Load', run }}
    {onclose}
  >
    <FolderField
      label={writes ? 'A new or empty folder' : 'The folder that holds pack.toml'}
      placeholder="/media/stick/passlight-pack"
      pick={host.pickFolder && pick}
      bind:value={form.folder}
    />
    {#if writes}<ModelChoice {models} bind:spec={model} />{/if}
    {#if packs.problem}
      <div role="alert"><ProblemNote problem={packs.problem} boxed /></div>
    {:else if packs.wasCancelled}
      <p role="status">Cancelled. No half-copied file was kept.</p>
    {/if}
  </Dialog>
{/if}
