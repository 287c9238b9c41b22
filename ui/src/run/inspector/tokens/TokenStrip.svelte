<!-- Text cut into tokens. The one under the pointer, or chosen by the arrow keys, is explained below. -->
<script lang="ts" generics="Token">
  import type { Snippet } from 'svelte';
  import MoreLink from '../../../kit/parts/MoreLink.svelte';
  import { visible, type TokenLook } from './looks';

  const PART = 1500;

  interface Props {
    label: string;
    tokens: Token[];
    lookOf: (token: Token) => TokenLook;
    /** The index of the token that is explained at first. */
    first?: number;
    explain: Snippet<[Token]>;
  }

  let { label, tokens, lookOf, first = 0, explain }: Props = $props();
  const id = $props.id();
  let shown = $state(PART);
  let active = $derived(first < PART ? first : 0);
  const explained = $derived(tokens[active]);

  function moveByKey(event: KeyboardEvent) {
    const last = Math.min(shown, tokens.length) - 1;
    const to = { ArrowLeft: active - 1, ArrowRight: active + 1, Home: 0, End: last }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    active = Math.max(0, Math.min(to, last));
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }
</script>

<div
  role="listbox"
  tabindex="0"
  aria-label={label}
  aria-orientation="horizontal"
  aria-activedescendant="{id}-{active}"
  aria-describedby="{id}-explained"
  onkeydown={moveByKey}
>
  {#each tokens.slice(0, shown) as token, index (index)}
    {const { text, mark, doubt, name } = $derived(lookOf(token))}
    <!-- svelte-ignore a11y_interactive_supports_focus (the list has the focus) -->
    <span
      id="{id}-{index}"
      class={['token', mark]}
      style:--doubt={doubt}
      role="option"
      aria-label={name}
      aria-selected={index === active}
      onpointerenter={() => (active = index)}
    >
      {visible(text)}
    </span>
  {/each}
</div>
<MoreLink total={tokens.length} noun="token" bind:shown />
<div class="explained small" id="{id}-explained">
  {#if explained}{@render explain(explained)}{/if}
</div>

<style>
  [role='listbox'] {
    cursor: default;
    font-family: var(--mono);
    font-size: 0.86rem;
    line-height: 1.75;
    white-space: pre-wrap;
  }

  .token {
    margin-right: 1px;
    scroll-margin-bottom: 10rem;
  }

  [aria-selected='true'] {
    outline: 2px solid var(--text);
    position: relative;
  }

  /* It stays in view while a long text scrolls under it. */
  .explained {
    background: var(--surface);
    border-top: 1px solid var(--line);
    bottom: -0.85rem;
    padding: 0.4rem 0;
    position: sticky;
  }
</style>
