<script lang="ts">
  import logo from '../../../assets/icons/icon.svg';
  import ModelDialog from '../model/ModelDialog.svelte';
  import Icon from '../parts/Icon.svelte';
  import IconButton from '../parts/IconButton.svelte';
  import type { App, Screen } from '../state/app.svelte';
  import { modelName } from '../text/format';
  import KeysDialog from './KeysDialog.svelte';
  import ThemeToggle from './ThemeToggle.svelte';

  const SCREENS: [Screen, string][] = [
    ['compare', 'Compare'],
    ['library', 'Library'],
  ];

  let { app }: { app: App } = $props();
  let dialog = $state<'model' | 'keys' | null>(null);
  const onclose = () => (dialog = null);
</script>

<header>
  <div class="brand"><img src={logo} alt="" /><span>Passlight</span></div>
  <nav aria-label="Screens">
    {#each SCREENS as [screen, title] (screen)}
      <button
        aria-current={app.screen === screen ? 'page' : undefined}
        onclick={() => (app.screen = screen)}
      >
        {title}
      </button>
    {/each}
  </nav>
  {#if app.overview}
    <button class="button quiet model" aria-haspopup="dialog" onclick={() => (dialog = 'model')}>
      <span class="muted">Model</span>
      <span class="one-line">
        {modelName(app.overview.settings.model, app.overview.local_models)}
      </span>
      <Icon name="down" />
    </button>
  {/if}
  <IconButton icon="keyboard" label="Keys" onclick={() => (dialog = 'keys')} />
  <ThemeToggle />
</header>

{#if dialog === 'model' && app.overview}
  <ModelDialog overview={app.overview} save={(settings) => app.saveSettings(settings)} {onclose} />
{:else if dialog === 'keys'}
  <KeysDialog {onclose} />
{/if}

<style>
  header {
    align-items: center;
    background: var(--surface);
    border-bottom: 1px solid var(--line);
    display: flex;
    gap: 0.25rem;
    height: 3rem;
    padding: 0 0.6rem 0 1rem;
    white-space: nowrap;
  }

  .brand {
    align-items: center;
    display: flex;
    font-size: 1.12rem;
    font-weight: 720;
    gap: 0.45rem;
    letter-spacing: -0.02em;
  }

  img {
    width: 1.75rem;
  }

  nav {
    align-self: stretch;
    display: flex;
    gap: 1.25rem;
    margin: 0 auto 0 1.5rem;
  }

  nav button {
    color: var(--muted);
    font-weight: 560;
    outline-offset: -2px;
  }

  nav [aria-current] {
    box-shadow: inset 0 -2px var(--text);
    color: var(--text);
  }

  .model {
    max-width: 26rem;
    min-width: 0;
  }

  @media (width < 640px) {
    .brand span {
      display: none;
    }
  }
</style>
