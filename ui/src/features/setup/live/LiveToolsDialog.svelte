<script lang="ts">
  import { untrack } from 'svelte';
  import type { SearchEngine } from '../../../api/types';
  import Dialog from '../../../kit/parts/Dialog.svelte';
  import Select from '../../../kit/parts/Select.svelte';
  import TextField from '../../../kit/parts/TextField.svelte';
  import { getCall, getCatalog, getOverview } from '../../../kit/state/context';
  import { keepForm } from '../../../kit/state/drafts.svelte';
  import ForgetKeyDialog from '../ForgetKeyDialog.svelte';
  import { describeKey } from '../key-place';
  import { contacts, toForm, toLiveTools } from './live-form';

  const ENGINES: { id: SearchEngine; title: string }[] = [
    { id: 'wikipedia', title: 'Wikipedia, which needs no key' },
    { id: 'searxng', title: 'Your SearXNG server' },
    { id: 'tavily', title: 'Tavily' },
  ];

  let { onclose }: { onclose: () => void } = $props();

  const call = getCall();
  const catalog = getCatalog();
  const overview = $derived(getOverview());
  const kept = untrack(() => keepForm('live tools', toForm(overview.settings.live)));
  const { form } = kept;
  let forgetting = $state(false);

  const { origin, key } = $derived(overview.search_key);

  async function run() {
    const live = toLiveTools(form, key);
    if (form.search === 'tavily' && form.key.trim()) {
      await call({ command: 'save_search_key', key: form.key });
      form.key = '';
      await catalog.refresh();
    }
    await catalog.changeSettings(({ settings }) => ({ ...settings, live }));
  }
</script>

<Dialog title="Live tools" action={{ label: 'Save', run }} {kept} {onclose}>
  <div>
    <label class="choice">
      <input type="checkbox" bind:checked={form.on} /><b class="semibold">
        Let tools reach the internet
      </b>
    </label>
    <p class="muted">
      While this is off, tools answer from sample data. Once it is on, the model chooses what to
      send, which may be words from your prompt. Live results are never judged.
    </p>
  </div>

  <dl class="small well" aria-label="What is contacted">
    {#each contacts(form) as [tool, told] (tool)}
      <dt><code>{tool}</code></dt>
      <dd>{told}</dd>
    {/each}
  </dl>

  <div class="stack">
    <div class="fields">
      <Select label="Search engine" inForm options={ENGINES} bind:value={form.search} />
      {#if form.search === 'searxng'}
        <TextField
          label="SearXNG address"
          placeholder="http://localhost:8080"
          bind:value={form.searxngUrl}
        />
      {:else if form.search === 'tavily'}
        <TextField
          label="Tavily key"
          type="password"
          placeholder={key.place === 'none' ? 'Paste the key' : 'Paste another key'}
          bind:value={form.key}
        />
      {/if}
    </div>
    {#if form.search === 'tavily'}
      <p class="small muted" role="status">
        {form.key.trim() ? 'Save keeps this key for Tavily alone.' : describeKey(key)}
        {#if key.place === 'keyring' || key.place === 'memory'}
          <button type="button" class="link" onclick={() => (forgetting = true)}>
            Forget the saved key
          </button>
        {/if}
      </p>
    {/if}
  </div>

  <div class="stack">
    <TextField
      label="Contact"
      placeholder="An e-mail or web address, if you like"
      bind:value={form.contact}
    />
    <p class="small muted">
      Wikipedia and the weather service ask for one, and it goes only to them.
    </p>
  </div>
</Dialog>

{#if forgetting}<ForgetKeyDialog {origin} onclose={() => (forgetting = false)} />{/if}

<style>
  dl {
    align-items: baseline;
    display: grid;
    gap: 0.35rem 1rem;
    grid-template-columns: auto minmax(0, 1fr);
    padding: 0.7rem 0.9rem;
  }

  code {
    font-size: inherit;
    font-weight: 600;
  }
</style>
