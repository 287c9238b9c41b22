<!-- Two steps that correspond. Colour is kept for authors, so a difference is told by a frame and words. -->
<script lang="ts">
  import type { DiffRow } from '../../api/types';
  import Icon from '../../kit/parts/Icon.svelte';
  import Differences from './Differences.svelte';
  import { describeRow, isAlike, repliesAlike } from './rows';
  import type { Side } from './sides';
  import StepCell from './StepCell.svelte';

  interface Props {
    row: DiffRow;
    /** Whether this is where the runs first part. */
    isFirst: boolean;
    left: Side;
    right: Side;
  }

  let { row, isFirst, left, right }: Props = $props();
  let unfolded = $state(false);

  const alike = $derived(isAlike(row));
  const brief = $derived(alike || repliesAlike(row));
  const label = $derived(describeRow(row));

  function revealIfFirst(item: HTMLElement) {
    if (isFirst) item.scrollIntoView({ block: 'nearest' });
  }
</script>

<li
  class={['stack', { panel: !alike, isFirst }]}
  aria-label={isFirst ? `First divergence: ${label}` : label}
  {@attach revealIfFirst}
>
  {#if !alike}
    <div class="line small">
      {#if isFirst}<span class="tag solid"><Icon name="fork" /> First divergence</span>{/if}
      <b class="bold">{label}</b>
      {#if row.left && row.right}
        <button class="link at-end" aria-expanded={unfolded} onclick={() => (unfolded = !unfolded)}>
          Line by line
        </button>
      {/if}
    </div>
  {/if}
  <div class="fields">
    <StepCell side={left} step={row.left} {brief} />
    <StepCell side={right} step={row.right} {brief} />
  </div>
  {#if unfolded && row.left && row.right}
    <Differences
      aspects={row.differs_in}
      left={{ run: left.lane.run.id, step: row.left }}
      right={{ run: right.lane.run.id, step: row.right }}
    />
  {/if}
</li>

<style>
  li {
    gap: 0.3rem;
    padding: 0 calc(0.6rem + 1px);
    scroll-margin-bottom: 4rem;
  }

  .panel {
    margin: 0.2rem 0;
    padding: 0.45rem 0.6rem 0.6rem;
  }

  .isFirst {
    border-color: var(--text);
    box-shadow: 0 0 0 1.5px var(--text);
  }

  .fields {
    gap: calc(var(--gap) + 1.2rem);
  }
</style>
