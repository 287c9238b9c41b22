<!-- From a server's address to one of its models, top to bottom. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import Advice from '../../../kit/parts/Advice.svelte';
  import Icon from '../../../kit/parts/Icon.svelte';
  import TaskStatus from '../../../kit/parts/TaskStatus.svelte';
  import {
    getCall,
    getCatalog,
    getOverview,
    getProblems,
    getRouter,
  } from '../../../kit/state/context';
  import { keepForm } from '../../../kit/state/drafts.svelte';
  import { Task } from '../../../kit/state/task.svelte';
  import { adding, includes, using } from '../../../run/settings/shortlist';
  import type { ServerPage } from '../choice/pages';
  import AddressField from './AddressField.svelte';
  import CheckList from './CheckList.svelte';
  import { Connection } from './connection.svelte';
  import KeyField from './KeyField.svelte';
  import ModelField from './ModelField.svelte';

  let { page }: { page: ServerPage } = $props();

  const call = getCall();
  const catalog = getCatalog();
  const router = getRouter();
  const { attempt } = getProblems();
  const overview = $derived(getOverview());

  const { form: connection, discard } = untrack(() => {
    const onKeySaved = () => attempt(() => catalog.refresh());
    const fresh = new Connection(call, page.api, page.base_url, onKeySaved);
    return keepForm(`server ${page.id}`, fresh, ['api', 'baseUrl', 'key', 'modelName']);
  });
  const saving = new Task<unknown>();

  const name = $derived(connection.modelName);
  const named = $derived(name.trim() !== '');
  const model = $derived(connection.addressOf(name));
  const added = $derived(includes(overview.settings.shortlist, model));

  onMount(() => {
    if (connection.baseUrl === page.base_url) connection.models.value = page.models ?? null;
    if (connection.baseUrl) void connection.describe();
  });

  async function save(change: typeof using): Promise<boolean> {
    if (!(await connection.ready())) return false;
    return saving.run(() => catalog.changeSettings((now) => change(now, model)));
  }

  async function use() {
    if (!(await save(using))) return;
    discard();
    router.show('compare');
  }
</script>

<p class="muted">
  <Advice
    text={page.preset?.help ?? 'Your prompts are sent to this server, in the API that you choose.'}
  />
</p>

<div class="panel">
  <div class="part stack"><AddressField {connection} preset={page.preset} /></div>
  <div class="part stack"><KeyField {connection} preset={page.preset} /></div>
  <div class="part stack"><ModelField {connection} bind:name={connection.modelName} /></div>
  <div class="part stack">
    <div class="line">
      <button class="button primary" disabled={!named} onclick={use}>Use this model</button>
      <button class="button" disabled={!named || added} onclick={() => save(adding)}>
        {#if added}<Icon name="check" />In your models{:else}Add to your models{/if}
      </button>
      <button class="button at-end" onclick={() => connection.test(name)}> Test connection </button>
    </div>
    {#if named && !connection.checks.value}
      <p class="small muted at-end">A test sends one short request, which may cost a few tokens.</p>
    {/if}
    <TaskStatus task={saving} />
    <TaskStatus task={connection.checks} doing="Testing the connection" />
    {#if connection.checks.value && !connection.checks.busy}
      <CheckList checks={connection.checks.value} />
    {/if}
  </div>
</div>

<style>
  .part {
    padding: 0.8rem 1.1rem 1rem;
  }

  .part + .part {
    border-top: 1px solid var(--line);
  }

  .part:last-child {
    padding-top: 1rem;
  }
</style>
