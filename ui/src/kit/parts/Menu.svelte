<!-- A slim button that unfolds a panel. A choice, Escape, or a click or the focus elsewhere folds it. -->
<script lang="ts" module>
  import { createContext } from 'svelte';

  export const [getOnChosen, setOnChosen] = createContext<() => void>();
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon, { type IconName } from './Icon.svelte';

  interface Props {
    icon: IconName;
    label: string;
    open?: boolean;
    look?: 'plain' | 'quiet' | 'primary';
    /** The part of the button that the panel lines up with. */
    edge?: 'left' | 'middle' | 'right';
    wide?: boolean;
    /** For a button at the foot of the window. */
    upward?: boolean;
    disabled?: boolean;
    /** Whether it stays open when an item is chosen. */
    stays?: boolean;
    children: Snippet;
  }

  let {
    icon,
    label,
    open = $bindable(false),
    look = 'plain',
    edge = 'left',
    wide = false,
    upward = false,
    disabled = false,
    stays = false,
    children,
  }: Props = $props();
  let menu: HTMLElement;
  let button: HTMLElement;

  setOnChosen(() => (open = stays));

  function closeIfOutside(event: Event) {
    if (!event.composedPath().includes(menu)) open = false;
  }

  function closeOnEscape({ key }: KeyboardEvent) {
    if (key !== 'Escape' || !open) return;
    if (menu.contains(document.activeElement)) button.focus();
    open = false;
  }

  /** It hears the key first, or the timeline would step behind the open panel. */
  function moveByArrow(event: KeyboardEvent) {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by || !open) return;
    event.preventDefault();
    const items = [
      ...menu.querySelectorAll<HTMLElement>(':scope > .panel :is(button, input):enabled'),
    ];
    const index = items.findIndex((item) => item === document.activeElement);
    const from = index < 0 && by < 0 ? 0 : index;
    items.at((from + by) % items.length)?.focus();
  }
</script>

<svelte:window
  onclick={closeIfOutside}
  onfocusin={closeIfOutside}
  onkeydown={closeOnEscape}
  onkeydowncapture={moveByArrow}
/>

<div class="menu" bind:this={menu}>
  <button
    class={['button slim', look]}
    {disabled}
    aria-expanded={open}
    bind:this={button}
    onclick={() => (open = !open)}
  >
    <Icon name={icon} />{label}
  </button>
  {#if open}<div class={['panel', edge, { wide, upward }]} role="group" aria-label={label}>
      {@render children()}
    </div>{/if}
</div>

<style>
  .menu {
    display: flex;
    position: relative;
  }

  .panel {
    box-shadow: var(--shadow);
    color: var(--text);
    display: grid;
    font-size: 1rem;
    margin-top: 0.25rem;
    max-height: 70vh;
    max-width: min(26rem, 90vw);
    overflow-y: auto;
    padding: 0.35rem;
    position: absolute;
    top: 100%;
    width: max-content;
    z-index: 3;
  }

  .upward {
    bottom: 100%;
    margin-bottom: 0.25rem;
    top: auto;
  }

  .wide {
    max-width: min(44rem, 90vw);
  }

  .middle {
    left: 50%;
    max-width: 17rem;
    translate: -50%;
  }

  .right {
    right: 0;
  }
</style>
