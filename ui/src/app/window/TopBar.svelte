<script lang="ts">
  import { getExporter } from '../../features/exporting/exporter.svelte';
  import { getImporter } from '../../features/importing/importer.svelte';
  import { getStage } from '../../features/presenting/stage.svelte';
  import Icon, { type IconName } from '../../kit/parts/Icon.svelte';
  import IconButton from '../../kit/parts/IconButton.svelte';
  import type { Shortcut } from '../../kit/parts/shortcuts';
  import { getCatalog, getHost, getRouter } from '../../kit/state/context';
  import { modelName } from '../../run/settings/address';
  import { modelsInUse } from '../../run/settings/shortlist';
  import { getDiffs, getLineup, getViewer } from '../../run/state/context';
  import { getCompareShortcuts } from '../../screens/compare/keys';
  import { getReceiver } from '../../screens/receiver/receiver.svelte';
  import Bar from '../frame/Bar.svelte';
  import { getOpenDialogs } from '../frame/open-dialogs.svelte';
  import { MENU_KEYS } from './menu';
  import { LASTING_SCREENS, SCREENS } from './screens';

  const catalog = getCatalog();
  const diffs = getDiffs();
  const exporter = getExporter();
  const importer = getImporter();
  const lineup = getLineup();
  const openDialogs = getOpenDialogs();
  const receiver = getReceiver();
  const router = getRouter();
  const stage = getStage();
  const viewer = getViewer();

  const present: Shortcut = { keys: { F5: 'F5' }, does: 'Present', act: () => stage.start() };
  const shortcuts = [...getCompareShortcuts(), present];
  const menuKeys = getHost().watchMenu ? MENU_KEYS : [];
  const screens = $derived(diffs.pair.left ? Object.keys(SCREENS) : LASTING_SCREENS);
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

<Bar wraps {shortcuts} {menuKeys}>
  <nav aria-label="Screens">
    {#each screens as screen (screen)}
      <button
        aria-current={router.screen === screen ? 'page' : undefined}
        onclick={() => (router.screen = screen)}
      >
        {SCREENS[screen]?.title}
        {#if screen === 'receiver' && receiver.isOn}<span class="tag solid">On</span>{/if}
      </button>
    {/each}
  </nav>
  {#if router.shows('compare') && viewer.comparison}
    {@render action('export', 'Export', () => exporter.offerOpenComparison())}
  {/if}
  {@render action('import', importer.progress ? 'Importing…' : 'Import', () => importer.show())}
  {#if catalog.overview && lineup.settings}
    {const [first, ...others] = $derived(modelsInUse(lineup.settings))}
    <button
      class="button quiet setup"
      aria-haspopup="dialog"
      onclick={() => (openDialogs.setup = true)}
    >
      <span class="muted">Setup</span>
      <span class="one-line">
        {first && others.length === 0
          ? modelName(first.spec, catalog.overview)
          : `${others.length + 1} models`}
      </span>
      <Icon name="down" />
    </button>
    <IconButton icon="present" label="Present" onclick={() => stage.start()} />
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
