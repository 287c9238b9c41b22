<script lang="ts">
  import { exportOpen } from '../../features/exporting/subject';
  import { START } from '../../features/presenting/keys';
  import Icon, { type IconName } from '../../kit/parts/Icon.svelte';
  import IconButton from '../../kit/parts/IconButton.svelte';
  import { modelName } from '../../run/settings/address';
  import { modelsInUse } from '../../run/settings/shortlist';
  import { shortcutsFor } from '../../screens/compare/keys';
  import type { App } from '../frame/app.svelte';
  import Bar from '../frame/Bar.svelte';
  import { LASTING_SCREENS, SCREENS, type Screen } from './screens';

  let { app }: { app: App } = $props();

  const screens = $derived<Screen[]>(app.diffed ? [...LASTING_SCREENS, 'diff'] : LASTING_SCREENS);
</script>

{#snippet action(icon: IconName, label: string, onclick: () => void)}
  <button
    class="button quiet action"
    aria-haspopup="dialog"
    aria-label={label}
    title={label}
    {onclick}
  >
    <Icon name={icon} /><span>{label}</span>
  </button>
{/snippet}

<Bar {app} wraps shortcuts={[...shortcutsFor(false), START]}>
  <nav aria-label="Screens">
    {#each screens as screen (screen)}
      <button
        aria-current={app.screen === screen ? 'page' : undefined}
        onclick={() => (app.screen = screen)}
      >
        {SCREENS[screen]}
        {#if screen === 'receiver' && app.receiver.isOn}<span class="tag solid">On</span>{/if}
      </button>
    {/each}
  </nav>
  {#if app.screen === 'compare' && app.viewer.comparison}
    {@render action('export', 'Export', () => exportOpen(app))}
  {/if}
  {@render action('import', app.importer.progress ? 'Importing…' : 'Import', () =>
    app.importer.show(),
  )}
  {#if app.overview}
    {const [first, ...others] = $derived(modelsInUse((app.upcoming ?? app.overview).settings))}
    <button
      class="button quiet setup"
      aria-haspopup="dialog"
      onclick={() => (app.showsSetup = true)}
    >
      <span class="muted">Setup</span>
      <span class="one-line">
        {first && others.length === 0
          ? modelName(first.spec, app.overview)
          : `${others.length + 1} models`}
      </span>
      <Icon name="down" />
    </button>
    <IconButton icon="present" label="Present" onclick={() => app.stage.start()} />
  {/if}
</Bar>

<style>
  nav {
    align-self: stretch;
    display: flex;
    gap: 1.25rem;
    margin-right: auto;
    padding-right: 0.5rem;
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

  .setup {
    max-width: 26rem;
    min-width: 0;
  }

  @media (width < 1200px) {
    nav {
      gap: 0.8rem;
    }

    .action,
    .setup {
      padding-inline: 0.45rem;
    }
  }

  /* The model's name needs the room more: two names may differ only at their ends. */
  @media (width < 1100px) {
    .action span {
      display: none;
    }
  }

  /* The screens get a row of their own. */
  @media (width < 900px) {
    nav {
      flex-basis: 100%;
      flex-wrap: wrap;
      gap: 0 0.8rem;
      order: 1;
    }

    nav button {
      height: 2.1rem;
    }

    .setup {
      max-width: 45vw;
    }
  }
</style>
