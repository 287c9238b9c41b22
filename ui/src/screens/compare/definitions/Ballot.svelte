<!-- Where the presenter enters a show of hands. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { toProblem } from '../../../api/problem';
  import type { Problem, Vote } from '../../../api/types';
  import Icon from '../../../kit/parts/Icon.svelte';
  import ProblemNote from '../../../kit/parts/ProblemNote.svelte';
  import { keepForm } from '../../../kit/state/drafts.svelte';
  import { readVote, SIDE_IDS, SIDES } from './vote';

  interface Props {
    run: string;
    /** An earlier one, to be corrected. */
    vote: Vote | undefined;
    onvote: (vote: Vote) => void;
    onskip: () => void;
  }

  let { run, vote, onvote, onskip }: Props = $props();
  const id = $props.id();
  const earlier = (side: keyof Vote) => untrack(() => String(vote?.[side] ?? ''));
  const { form: typed, discard } = untrack(() =>
    keepForm(`vote ${run}`, { yes: earlier('yes'), no: earlier('no'), unsure: earlier('unsure') }),
  );
  let problem = $state.raw<Problem | null>(null);

  function count(side: keyof Vote, by: number) {
    const hands = Math.trunc(Number(typed[side])) || 0;
    typed[side] = String(Math.max(0, hands + by));
  }

  function skip() {
    discard();
    onskip();
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    try {
      onvote(readVote(typed));
      discard();
    } catch (thrown) {
      problem = toProblem(thrown);
    }
  }
</script>

<form class="downward" aria-label="Show of hands" onsubmit={submit}>
  <p class="muted">Look through the run, then ask for a show of hands.</p>
  <div class="sides">
    {#each SIDE_IDS as side (side)}
      <div class="side">
        <label for="{id}-{side}">{SIDES[side]}</label>
        <input
          id="{id}-{side}"
          class="field tabular"
          inputmode="numeric"
          autocomplete="off"
          placeholder="0"
          bind:value={typed[side]}
        />
        <button
          type="button"
          class="button slim"
          aria-label="One fewer for {SIDES[side]}"
          onclick={() => count(side, -1)}
        >
          <Icon name="minus" />
        </button>
        <button
          type="button"
          class="button slim"
          aria-label="One more for {SIDES[side]}"
          onclick={() => count(side, 1)}
        >
          <Icon name="plus" />
        </button>
      </div>
    {/each}
  </div>
  {#if problem}<div role="alert"><ProblemNote {problem} boxed /></div>{/if}
  <div class="line">
    <button class="button primary">Show the definitions</button>
    <button type="button" class="button quiet" onclick={skip}>
      {vote ? 'Keep the vote' : 'Skip the vote'}
    </button>
  </div>
</form>

<style>
  form {
    gap: 1.1rem;
    max-width: 34rem;
  }

  .sides {
    display: grid;
    gap: 0.9rem;
    grid-template-columns: repeat(3, minmax(0, 1fr));
  }

  .side {
    display: grid;
    gap: 0.3rem;
    grid-template-columns: 1fr 1fr;
  }

  label,
  input {
    font-weight: 640;
    grid-column: span 2;
    text-align: center;
  }

  input {
    font-size: 2rem;
    padding-inline: 0;
    width: 100%;
  }
</style>
