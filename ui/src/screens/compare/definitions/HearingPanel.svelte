<!-- "Is this an agent?" First the room answers, and then five definitions do. It is for one run. -->
<script lang="ts">
  import { tick, untrack } from 'svelte';
  import type { Hearing, Vote } from '../../../api/types';
  import { getAudience } from '../../../features/lessons/audience.svelte';
  import IconButton from '../../../kit/parts/IconButton.svelte';
  import TaskStatus from '../../../kit/parts/TaskStatus.svelte';
  import { getCall, getProblems } from '../../../kit/state/context';
  import { Task } from '../../../kit/state/task.svelte';
  import { getCursor } from '../../../run/state/context';
  import type { Lane } from '../../../run/state/lane.svelte';
  import Ballot from './Ballot.svelte';
  import Rulings from './Rulings.svelte';
  import Tally from './Tally.svelte';
  import { handsIn } from './vote';

  let { lane, title }: { lane: Lane; title: string } = $props();

  const audience = getAudience();
  const call = getCall();
  const cursor = getCursor();
  const { inBackground } = getProblems();
  let body: HTMLElement;

  const hearing = new Task<Hearing>();
  const run = $derived(lane.run.id);
  const isRunning = $derived(lane.running);
  const saved = $derived(audience.voteOn(run));
  const vote = $derived(saved && handsIn(saved) > 0 ? saved : undefined);
  // A run that has had its vote goes straight to the rulings. A new audience is asked anew.
  let isVoting = $derived.by(() => (void audience.loads, !vote));

  async function hear() {
    // The rulings do not depend on the saved votes.
    await audience.load().catch(() => undefined);
    return call({ command: 'hearing', run });
  }

  $effect(() => {
    // An imported run grows as its spans arrive.
    void lane;
    if (!isRunning) void untrack(() => hearing.run(hear));
  });

  async function setVoting(to: boolean) {
    isVoting = to;
    await tick();
    // What had the focus is gone.
    (body.querySelector('input') ?? body).focus();
  }

  function take(hands: Vote) {
    if (saved || handsIn(hands) > 0) inBackground(audience.saveVote(run, hands));
    void setVoting(false);
  }
</script>

<section class="panel downward" aria-label="Is this an agent?">
  <header class="across">
    <h2>Is this an agent?</h2>
    <p class="eyebrow one-line">{title}</p>
    <IconButton
      icon="cross"
      label="Close the definitions"
      onclick={() => (cursor.showsDefinitions = false)}
    />
  </header>
  <div class="body" tabindex="-1" bind:this={body}>
    {#if isRunning}
      <p class="muted">This run is still going. The question is put when it has ended.</p>
    {:else if !hearing.value}
      <TaskStatus task={hearing} />
    {:else if isVoting}
      <Ballot {run} {vote} onvote={take} onskip={() => setVoting(false)} />
    {:else}
      {const { rulings, summary, definitions_disagree } = $derived(hearing.value)}
      <div class="verdicts">
        <p class={['summary', { disagree: definitions_disagree }]} role="status">
          <b>{summary}</b>
          {#if definitions_disagree}It depends on what you mean by the word.{/if}
        </p>
        <div class="room" role="group" aria-label="The room’s vote">
          {#if vote}<Tally {vote} {rulings} />{:else}<span class="muted">
              Nobody has voted.
            </span>{/if}
          <button class="link" onclick={() => setVoting(true)}>
            {vote ? 'Change the vote' : 'Take a vote'}
          </button>
        </div>
      </div>
      <p class="small muted">An agent is something that…</p>
      <Rulings {rulings} {lane} />
    {/if}
  </div>
</section>

<style>
  header {
    gap: 0.6rem;
    padding: 0.3rem 0.3rem 0.2rem 1rem;
  }

  h2 {
    flex: none;
    font-size: 1.4rem;
    margin-right: auto;
  }

  .body {
    flex: 1;
    outline: none;
    overflow-y: auto;
    padding: 0 1rem 0.4rem;
  }

  .verdicts {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4rem;
    margin-bottom: 0.5rem;
  }

  .verdicts > * {
    background: var(--well);
    border-radius: var(--radius);
    flex: 1 1 13rem;
    padding: 0.45rem 0.8rem;
  }

  .disagree {
    box-shadow: inset 0.22rem 0 var(--text);
  }

  b {
    display: block;
    font-size: 1.08rem;
    font-weight: 650;
    line-height: 1.3;
  }
</style>
