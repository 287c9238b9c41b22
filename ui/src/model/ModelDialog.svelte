<script lang="ts">
  import { untrack } from 'svelte';
  import type { Overview, Settings } from '../api/types';
  import Dialog from '../parts/Dialog.svelte';
  import TextField from '../parts/TextField.svelte';
  import { bytes } from '../text/format';
  import ModelChoice from './ModelChoice.svelte';
  import { SERVER, toForm, toSettings } from './settings-form';

  interface Props {
    overview: Overview;
    save: (settings: Settings) => Promise<void>;
    onclose: () => void;
  }

  let { overview, save, onclose }: Props = $props();
  const form = $state(untrack(() => toForm(overview.settings)));
</script>

<Dialog
  title="Choose a model"
  action={{ label: 'Save', run: () => save(toSettings(form)) }}
  {onclose}
>
  <div class="stack" role="radiogroup" aria-label="Model">
    {#each overview.local_models as model (model.spec)}
      <ModelChoice
        bind:chosen={form.choice}
        value={model.spec}
        title={model.title}
        tag={model.ready ? 'On this computer' : `${bytes(model.download_bytes)} to download`}
        summary="{model.summary} Licence: {model.licence}."
      />
    {/each}
    <ModelChoice
      bind:chosen={form.choice}
      value={SERVER}
      title="An OpenAI-compatible server"
      summary="Your prompts are sent to it. The model must be able to call tools."
    />
  </div>

  {#if form.choice === SERVER}
    <div class="fields server">
      <TextField
        label="Base URL"
        placeholder="https://api.openai.com/v1"
        bind:value={form.baseUrl}
      />
      <TextField label="Model name" bind:value={form.serverModel} />
    </div>
    <p class="small muted">
      {#if overview.has_openai_key}
        The key in <code>OPENAI_API_KEY</code> will be sent to this server.
      {:else}
        If the server needs a key, set <code>OPENAI_API_KEY</code> and start Passlight again.
      {/if}
    </p>
  {/if}

  <details>
    <summary>Sampling and limits</summary>
    <div class="fields limits">
      <TextField
        label="Temperature"
        placeholder={form.choice === SERVER ? 'Server’s default' : '0'}
        bind:value={form.temperature}
      />
      <TextField label="Seed" placeholder="None" bind:value={form.seed} />
      <TextField label="Pass limit" bind:value={form.maxPasses} />
      <TextField label="Retries" bind:value={form.retries} />
      <TextField label="Timeout in seconds" bind:value={form.timeoutSeconds} />
    </div>
  </details>
</Dialog>

<style>
  .fields {
    display: grid;
    gap: var(--gap);
  }

  .server {
    grid-template-columns: 3fr 2fr;
  }

  .limits {
    grid-template-columns: repeat(3, 1fr);
    margin-top: var(--gap);
  }

  summary {
    font-weight: 560;
  }
</style>
