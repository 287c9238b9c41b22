<script lang="ts">
  import type { Lane } from '../../state/lane.svelte';
  import { isNested } from '../../story/moments';
  import { isScripted } from '../../story/scripted';
  import { count } from '../../text/format';
  import GroupHeading from './GroupHeading.svelte';
  import { headingsOf, rulesOf } from './headings';
  import InnerHeading from './InnerHeading.svelte';
  import MomentCard from './MomentCard.svelte';
  import { nearby } from './nearby';
  import { reveal } from './reveal';

  interface Props {
    lane: Lane;
    title: string;
    position: number;
    chosen: boolean;
    problemShownAbove: boolean;
    onenter: () => void;
    onchoose: (position: number) => void;
  }

  let { lane, title, position, chosen, problemShownAbove, onenter, onchoose }: Props = $props();
  const id = $props.id();
  let scroller: HTMLElement;
  let list: HTMLElement;

  const length = $derived(lane.moments.length);
  const { start, end } = $derived(nearby(position, length));

  // Keeps the cursor's card in view when the cursor moves, the card grows or the lane is resized.
  $effect(() => {
    const current = list.children[position - start];
    if (!current) return;
    const observer = new ResizeObserver(() => reveal(current, scroller));
    observer.observe(current);
    observer.observe(scroller);
    return () => observer.disconnect();
  });
</script>

<div class="scroller" bind:this={scroller}>
  {#if start > 0}
    <button class="link" onclick={() => onchoose(start - 1)}>{count(start, 'earlier step')}</button>
  {/if}
  <div
    role="listbox"
    tabindex="0"
    aria-label="{title} steps"
    aria-activedescendant="{id}-{position}"
    bind:this={list}
    onfocus={onenter}
  >
    {#each lane.moments.slice(start, end) as moment, offset (moment.key)}
      {const index = $derived(start + offset)}
      {const { section, inner } = $derived(
        headingsOf(moment, offset > 0 ? lane.moments[index - 1] : undefined),
      )}
      {const rules = $derived(rulesOf(moment))}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list has the focus, and keys.ts moves through it) -->
      <div
        class={{ later: index > position, nested: isNested(moment) }}
        id="{id}-{index}"
        role="option"
        aria-selected={index === position}
        onclick={() => onchoose(index)}
      >
        {#if section}
          <GroupHeading group={section} first={moment} timed={!isScripted(lane.run.setup)} />
        {/if}
        <div class={{ ruled: rules > 0, 'goes-on': inner.length === 0 }} style:--rules={rules}>
          {#if inner.length > 0}<InnerHeading trail={inner} />{/if}
          <MomentCard
            {moment}
            {lane}
            {problemShownAbove}
            current={index === position}
            {chosen}
            onfollow={onchoose}
          />
        </div>
      </div>
    {/each}
  </div>
  {#if end < length}
    <button class="link" onclick={() => onchoose(end)}>{count(length - end, 'later step')}</button>
  {/if}
</div>

<style>
  .scroller {
    mask-image: linear-gradient(transparent, black 0.5rem calc(100% - 0.5rem), transparent);
    flex: 1;
    min-height: 0;
    overflow-y: auto;
    padding: 0.6rem;
  }

  [role='listbox'] {
    display: flex;
    flex-direction: column;
    gap: 0.3rem;
    outline: none;
  }

  .scroller:has([role='listbox']:focus-visible) {
    mask-image: none;
    outline: 2px solid var(--text);
    outline-offset: -2px;
  }

  [role='option'] {
    cursor: pointer;
    transition: opacity 0.15s;
  }

  /* A rule that hangs from the card of the code, and runs on across the gaps. */
  .nested {
    border-left: 0.22rem solid var(--host);
    margin-top: -0.3rem;
    padding: 0.3rem 0 0 0.55rem;
  }

  /* Grey rules show how deep in voters, tasks and tries a card is. */
  .ruled {
    background: repeating-linear-gradient(to right, var(--line-strong) 0 2px, transparent 0 0.45rem)
      0.1rem 0 / calc(var(--rules) * 0.45rem - 0.1rem) 100% no-repeat;
    padding-left: calc(var(--rules) * 0.45rem + 0.1rem);
  }

  /* Within one group, its rule runs on across the gaps. */
  .ruled.goes-on {
    margin-top: -0.3rem;
    padding-top: 0.3rem;
  }

  .later:not(:hover) {
    opacity: var(--later);
  }

  .link {
    padding: 0.5rem;
    width: 100%;
  }
</style>
