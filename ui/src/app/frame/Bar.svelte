<!-- The bar at the top: the name, what the page puts there, and the buttons that every page has. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import logo from '../../../../assets/icons/icon.svg';
  import IconButton from '../../kit/parts/IconButton.svelte';
  import { onDemand } from '../../kit/parts/on-demand.svelte';
  import { steerByKey, type KeyRow, type Shortcut } from '../../kit/parts/shortcuts';
  import { getOpenDialogs } from './open-dialogs.svelte';
  import ThemeToggle from './ThemeToggle.svelte';

  const KeysDialog = onDemand(() => import('./KeysDialog.svelte'));

  interface Props {
    shortcuts: Shortcut[];
    /** Keys that the desktop window's menu takes. */
    menuKeys?: KeyRow[];
    /** Whether it may take a second row in a narrow window. */
    wraps?: boolean;
    children: Snippet;
  }

  let { shortcuts, menuKeys = [], wraps = false, children }: Props = $props();

  const openDialogs = getOpenDialogs();

  const listKeys: Shortcut = {
    keys: { '?': '?' },
    does: 'List these shortcuts',
    act: () => (openDialogs.keys = true),
  };
</script>

<svelte:window onkeydown={(event) => steerByKey(event, [listKeys])} />

<header class={['across', { wraps }]}>
  <div class="brand across"><img src={logo} alt="" /><span>Passlight</span></div>
  {@render children()}
  <IconButton
    icon="keyboard"
    label="Keyboard shortcuts"
    onclick={() => (openDialogs.keys = true)}
  />
  <ThemeToggle />
</header>

{#if openDialogs.keys}<KeysDialog {menuKeys} shortcuts={[...shortcuts, listKeys]} />{/if}

<style>
  header {
    background: var(--surface);
    border-bottom: 1px solid var(--line);
    flex: none;
    gap: 0.25rem;
    height: 3rem;
    padding: 0 0.6rem 0 1rem;
    white-space: nowrap;
  }

  .brand {
    font-size: 1.12rem;
    font-weight: 720;
    gap: 0.45rem;
    letter-spacing: -0.02em;
    margin-right: 1.5rem;
  }

  img {
    width: 1.75rem;
  }

  @media (width < 1200px) {
    .brand {
      margin-right: 0.75rem;
    }

    /* The screens and their buttons need the room, and the title has the name. */
    .wraps .brand span {
      display: none;
    }
  }

  @media (width < 900px) {
    .wraps {
      flex-wrap: wrap;
      height: auto;
      padding-top: 0.2rem;
      row-gap: 0;
    }

    .brand {
      margin-right: 0.5rem;
    }

    .wraps .brand {
      margin-right: auto;
    }

    .brand span {
      display: none;
    }
  }
</style>
