<!-- The show of hands, beside the rulings. -->
<script lang="ts">
  import type { Ruling, Vote } from '../../../api/types';
  import { number } from '../../../kit/text/format';
  import { describeVote, handsIn, SIDE_IDS, SIDES } from './vote';

  let { vote, rulings }: { vote: Vote; rulings: Ruling[] } = $props();
</script>

<ul class="rows">
  {#each SIDE_IDS as side (side)}
    <li style:--share="{(100 * vote[side]) / handsIn(vote)}%">
      {SIDES[side]} <b>{number(vote[side])}</b>
    </li>
  {/each}
</ul>
<span class="small">{describeVote(vote, rulings)}</span>

<style>
  ul {
    display: flex;
    gap: 0.6rem;
    margin-bottom: 0.25rem;
  }

  /* Under each count, a bar is filled to its share of the hands. */
  li {
    background: linear-gradient(to right, var(--text) var(--share), var(--line) 0) bottom / 100%
      0.3rem no-repeat;
    flex: 1;
    padding-bottom: 0.35rem;
    white-space: nowrap;
  }

  b {
    font-size: 1.08rem;
    font-weight: 680;
  }
</style>
