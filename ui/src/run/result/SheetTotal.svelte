<!-- A result's total, and how much of the budget that is. -->
<script lang="ts">
  import type { Sheet } from '../../api/types';
  import Icon from '../../kit/parts/Icon.svelte';
  import Reworded from './Reworded.svelte';

  interface Props {
    total: string;
    before: string;
    budget: Sheet['budget'];
  }

  let { total, before, budget }: Props = $props();
  const isOver = $derived(budget !== null && budget.share > 1);
</script>

<div class="total">
  <p class="line apart">
    <span>
      <span class="small muted">Total</span>
      <strong class="tabular"><Reworded {before} now={total} /></strong>
    </span>
    {#if budget && isOver}
      <b class="small bold"><Icon name="warning" /> Over the budget of {budget.amount}</b>
    {:else if budget}
      <span class="small muted">Budget {budget.amount}</span>
    {/if}
  </p>
  {#if budget}
    <div class="bar"><div style:width="{Math.min(1, budget.share) * 100}%"></div></div>
  {/if}
</div>

<style>
  .total {
    border-top: 1px solid var(--line);
    margin-inline: 0.5rem;
    padding-top: 0.4rem;
  }

  p {
    align-items: baseline;
    row-gap: 0;
  }

  strong {
    font-size: 1.5rem;
    letter-spacing: -0.02em;
  }

  strong :global(del) {
    font-size: 1rem;
    letter-spacing: 0;
  }

  .bar {
    background: var(--line);
    border-radius: 1rem;
    margin-top: 0.3rem;
  }

  .bar div {
    background: var(--text);
    border-radius: inherit;
    height: 0.45rem;
  }
</style>
