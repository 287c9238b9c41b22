<!-- The bar at the top: the name, what the page puts there, and the buttons that every page has. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import logo from '../../../assets/icons/icon.svg';
  import { shortcutsFor, type Shortcut } from '../compare/keys';
  import IconButton from '../parts/IconButton.svelte';
  import KeysDialog from './KeysDialog.svelte';
  import ThemeToggle from './ThemeToggle.svelte';

  interface Props {
    isReadOnly?: boolean;
    shortcuts?: Shortcut[];
    /** Whether it may take a second row in a narrow window. */
    wraps?: boolean;
    children: Snippet;
  }

  let {
    isReadOnly = false,
    shortcuts = shortcutsFor(isReadOnly),
    wraps = false,
    children,
  }: Props = $props();
  let showsKeys = $state(false);
</script>

<header class={{ wraps }}>
  <div class="brand"><img src={logo} alt="" /><span>Passlight</span></div>
  {@render children()}
  <IconButton icon="keyboard" label="Keyboard shortcuts" onclick={() => (showsKeys = true)} />
  <ThemeToggle />
</header>

{#if showsKeys}<KeysDialog {shortcuts} {isReadOnly} onclose={() => (showsKeys = false)} />{/if}

<style>
  header {
    align-items: center;
    background: var(--surface);
    border-bottom: 1px solid var(--line);
    display: flex;
    flex: none;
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
    margin-right: 1.5rem;
  }

  img {
    width: 1.75rem;
  }

  @media (width < 1200px) {
    .brand {
      margin-right: 0.75rem;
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
