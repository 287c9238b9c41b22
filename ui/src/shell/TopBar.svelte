<script lang="ts">
  import { shortcutsFor } from '../compare/keys';
  import { subjectOf } from '../exporting/subject';
  import { modelName } from '../models/address';
  import { modelsInUse } from '../models/shortlist';
  import Icon, { type IconName } from '../parts/Icon.svelte';
  import IconButton from '../parts/IconButton.svelte';
  import SetupDialog from '../setup/SetupDialog.svelte';
  import { START } from '../stage/keys';
  import type { App, Screen } from '../state/app.svelte';
  import Bar from './Bar.svelte';

  const SCREENS: [Screen, string][] = [
    ['compare', 'Compare'],
    ['trials', 'Trials'],
    ['workshop', 'Workshop'],
    ['lessons', 'Lessons'],
    ['talk', 'Talk'],
    ['library', 'Library'],
    ['receiver', 'Receiver'],
    ['models', 'Models'],
  ];

  let { app }: { app: App } = $props();
  let settingUp = $state(false);
  const screens = $derived<typeof SCREENS>(app.diffed ? [...SCREENS, ['diff', 'Diff']] : SCREENS);

  function exportOpen() {
    const { viewer, overview } = app;
    if (!viewer.comparison || !overview) return;
    const runs = viewer.turns.flat().map(({ run }) => run);
    app.exporting = subjectOf({ ...viewer.comparison, runs }, overview.bots);
  }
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

<Bar wraps shortcuts={[...shortcutsFor(false), START]}>
  <nav aria-label="Screens">
    {#each screens as [screen, title] (screen)}
      <button
        aria-current={app.screen === screen ? 'page' : undefined}
        onclick={() => (app.screen = screen)}
      >
        {title}
        {#if screen === 'receiver' && app.receiver.isOn}<span class="tag solid">On</span>{/if}
      </button>
    {/each}
  </nav>
  {#if app.screen === 'compare' && app.viewer.comparison}
    {@render action('export', 'Export', exportOpen)}
  {/if}
  {@render action('import', app.importer.progress ? 'Importing…' : 'Import', () =>
    app.importer.show(),
  )}
  {#if app.overview}
    {const [first, ...others] = $derived(modelsInUse((app.upcoming ?? app.overview).settings))}
    <button class="button quiet setup" aria-haspopup="dialog" onclick={() => (settingUp = true)}>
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

{#if settingUp && app.overview}
  <SetupDialog {app} overview={app.overview} onclose={() => (settingUp = false)} />
{/if}

<style>
  nav {
    align-self: stretch;
    display: flex;
    gap: 1.25rem;
    margin-right: auto;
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
