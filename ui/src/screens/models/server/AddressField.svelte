<script lang="ts">
  import type { Api, Provider } from '../../../api/types';
  import Select from '../../../kit/parts/Select.svelte';
  import TaskStatus from '../../../kit/parts/TaskStatus.svelte';
  import TextField from '../../../kit/parts/TextField.svelte';
  import { APIS } from '../../../run/settings/address';
  import type { Connection } from './connection.svelte';

  const OPTIONS = Object.entries(APIS).map(([id, title]) => ({ id: id as Api, title }));

  let { connection, preset }: { connection: Connection; preset: Provider | null } = $props();

  function describeIfTyped() {
    if (connection.baseUrl.trim()) void connection.describe();
  }

  function chooseApi(api: Api) {
    connection.moveTo(api, connection.baseUrl);
    describeIfTyped();
  }
</script>

{#if preset?.hosted}
  <p><span class="muted">Your prompts go to</span> {connection.baseUrl}</p>
{:else}
  <div class="entry">
    <TextField
      label="Base URL"
      placeholder={preset?.base_url ?? 'https://example.com/v1'}
      bind:value={() => connection.baseUrl, (typed) => connection.moveTo(connection.api, typed)}
      onchange={describeIfTyped}
    />
    {#if !preset}
      <div class="api">
        <Select label="API" inForm options={OPTIONS} value={connection.api} onchoose={chooseApi} />
      </div>
    {/if}
  </div>
{/if}
<TaskStatus task={connection.info} />

<style>
  .api {
    width: 16rem;
  }
</style>
