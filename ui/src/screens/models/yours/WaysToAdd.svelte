<!-- A teacher has Ollama, or a key, or neither. -->
<script lang="ts">
  import type { FoundServer } from '../../../api/types';
  import LoadPackLink from '../../../features/packs/LoadPackLink.svelte';
  import Icon from '../../../kit/parts/Icon.svelte';
  import Row from '../../../kit/parts/Row.svelte';
  import TaskStatus from '../../../kit/parts/TaskStatus.svelte';
  import { getCall, getOverview } from '../../../kit/state/context';
  import { Task } from '../../../kit/state/task.svelte';
  import { count } from '../../../kit/text/format';
  import { LOCAL, presetPage, type Page } from '../choice/pages';

  let { open }: { open: (page: Page) => void } = $props();

  const call = getCall();
  const overview = $derived(getOverview());

  const search = new Task<FoundServer[]>();
  const find = () => search.run(() => call({ command: 'find_servers' }));
</script>

<div class="ways">
  <div class="panel stack">
    <h3>I have Ollama or LM Studio</h3>
    <p class="small muted">Start it, and Passlight finds it and its models.</p>
    <button class="button" onclick={find}><Icon name="search" />Find on this computer</button>
  </div>
  <div class="panel stack">
    <h3>I have a key</h3>
    <p class="small muted">Choose whose it is, and paste it.</p>
    <div class="line">
      {#each overview.providers.filter(({ hosted }) => hosted) as preset (preset.id)}
        <button class="chip small" onclick={() => open(presetPage(preset))}>{preset.title}</button>
      {/each}
    </div>
  </div>
  <div class="panel stack">
    <h3>I have neither</h3>
    <p class="small muted">
      Passlight can run a small model itself, free and offline. In a class? <LoadPackLink />
    </p>
    <button class="button" onclick={() => open(LOCAL)}>
      <Icon name="download" />Choose a download
    </button>
  </div>
</div>

<TaskStatus task={search} doing="Looking for Ollama and LM Studio" />
{#if search.value && !search.busy}
  <div role="status">
    <ul class="panel rows" aria-label="Servers on this computer">
      {#each search.value as { provider, base_url, models, problem } (provider)}
        {const preset = $derived(overview.providers.find(({ id }) => id === provider))}
        <Row title={preset?.title ?? provider}>
          {#snippet tags()}
            <span class={['tag', { solid: !problem }]}>{problem ? 'Not found' : 'Found'}</span>
          {/snippet}
          <p class="small muted">
            {problem
              ? `${problem.cause} ${problem.remedy}`
              : `${count(models.length, 'model')} at ${base_url}`}
          </p>
          {#snippet actions()}
            {#if preset && !problem}
              <button
                class="button primary"
                onclick={() => open({ ...presetPage(preset), base_url, models })}
              >
                Choose a model
              </button>
            {/if}
          {/snippet}
        </Row>
      {/each}
    </ul>
  </div>
{/if}

<style>
  .ways {
    display: grid;
    gap: var(--gap);
    grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr));
  }

  .ways > div {
    gap: 0.25rem;
    padding: 1rem 1.1rem;
  }

  h3 {
    font-size: 1.05rem;
  }

  .ways p {
    flex: 1;
    margin-bottom: 0.5rem;
  }

  .line {
    gap: 0.35rem;
  }

  .chip {
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    font-weight: 560;
    padding: 0.2rem 0.5rem;
  }

  .chip:hover {
    background: var(--well);
  }
</style>
