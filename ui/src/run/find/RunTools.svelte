<!-- The ways to get to a step of the chosen lane. Each shows only if it leads somewhere, and counts the whole run. -->
<script lang="ts">
  import type { Finding } from '../../api/types';
  import Icon from '../../kit/parts/Icon.svelte';
  import Menu from '../../kit/parts/Menu.svelte';
  import MenuItem from '../../kit/parts/MenuItem.svelte';
  import { clipped, count, list, number } from '../../kit/text/format';
  import { getCursor, getViewer } from '../state/context';
  import type { Lane } from '../state/lane.svelte';
  import { describeFinding, nextOf } from '../story/findings';
  import { goToNextError, openFind } from './keys';

  const MOST_ITEMS = 100;
  const MOST_STEPS = 4;
  const LONGEST_NOTE = 140;

  let { lane }: { lane: Lane } = $props();

  const cursor = getCursor();
  const viewer = getViewer();

  const notes = $derived(
    [...lane.notes]
      .map(([path, text]) => ({ text, position: lane.positionOf(path) ?? 0 }))
      .sort((one, other) => one.position - other.position),
  );

  function positionsOf({ steps }: Finding): number[] {
    return steps.flatMap((path) => lane.positionOf(path) ?? []).sort((one, other) => one - other);
  }

  function placesOf(positions: number[]): string {
    const named = positions.slice(0, MOST_STEPS).map((position) => number(position + 1));
    const more = positions.length - named.length;
    if (more > 0) named.push(`${number(more)} more`);
    return `${positions.length === 1 ? 'Step' : 'Steps'} ${list(named)}`;
  }

  function goToNextOf(positions: number[]) {
    const next = nextOf(positions, cursor.positionIn(cursor.lane));
    if (next !== undefined) cursor.goTo(next);
  }
</script>

<div role="group" aria-label="Go to a step">
  {#if notes.length > 0 && !lane.isPartial}
    <Menu icon="note" label={count(notes.length, 'note')} look="quiet" edge="right">
      {#each notes as { text, position }, index (index)}
        <MenuItem
          title={clipped(text, LONGEST_NOTE)}
          detail={placesOf([position])}
          onclick={() => goToNextOf([position])}
        />
      {/each}
    </Menu>
  {/if}
  {#if lane.findings.length > 0 && !lane.isPartial}
    <Menu icon="flag" label={count(lane.findings.length, 'finding')} look="quiet" edge="right">
      {#each lane.findings.slice(0, MOST_ITEMS) as finding, index (index)}
        {const positions = $derived(positionsOf(finding))}
        <MenuItem
          title={describeFinding(finding)}
          detail={placesOf(positions)}
          onclick={() => goToNextOf(positions)}
        />
      {/each}
      {#if lane.findings.length > MOST_ITEMS}
        <p class="small muted">{count(lane.findings.length - MOST_ITEMS, 'more finding')}</p>
      {/if}
    </Menu>
  {/if}
  {#if lane.errors.length > 0 && !lane.isPartial}
    <button
      class="button slim quiet"
      title="{count(lane.errors.length, 'error')} in this run (E)"
      onclick={() => goToNextError(viewer, cursor)}
    >
      <Icon name="warning" />Next error
    </button>
  {/if}
  <button class="button slim quiet" title="Find in this run (/)" onclick={() => openFind(viewer)}>
    <Icon name="search" />Find
  </button>
</div>

<style>
  /* It takes no more height than the line of text beside it. */
  div {
    display: flex;
    flex: none;
    margin: -0.2rem 0 -0.2rem auto;
  }

  p {
    padding: 0.35rem 0.6rem;
  }
</style>
