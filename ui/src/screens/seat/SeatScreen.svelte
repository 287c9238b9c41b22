<!-- The model's seat. It replaces the lanes, which would give away other answers and the right one. -->
<script lang="ts">
  import Icon from '../../kit/parts/Icon.svelte';
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import { steerByKey } from '../../kit/parts/shortcuts';
  import { getOverview, getProblems } from '../../kit/state/context';
  import { count } from '../../kit/text/format';
  import Fetched from '../../run/calls/Fetched.svelte';
  import { getDebugShortcuts } from '../../run/debugging/pause/keys';
  import WaitingList from '../../run/debugging/wait/WaitingList.svelte';
  import Preparations from '../../run/models/Preparations.svelte';
  import { getModelCalls, getSeat, getViewer } from '../../run/state/context';
  import { runTitles } from '../../run/story/titles';
  import Received from './Received.svelte';
  import YourReply from './YourReply.svelte';

  const modelCalls = getModelCalls();
  const problems = getProblems();
  const seat = getSeat();
  const viewer = getViewer();
  const overview = $derived(getOverview());
  const shortcuts = getDebugShortcuts();
  const [request, ...others] = $derived(seat.requests);
  const runs = $derived(viewer.latest.map(({ run }) => run));
  const titles = $derived(runTitles(runs, overview.bots));
</script>

<svelte:window onkeydown={(event) => steerByKey(event, shortcuts)} />

<main class="downward" aria-label="The model’s seat">
  <header class="line">
    <h1>You are the model</h1>
    {#if request}
      <span class="tag">{titles[request.index]}{request.strand ? ` · ${request.strand}` : ''}</span>
    {/if}
    <p class="muted">
      A model gets this text and nothing else.
      {#if others.length > 0}After this: {count(others.length, 'more call')}.{/if}
    </p>
    <button class="button slim" title="The run goes on waiting" onclick={() => seat.stepOut()}>
      Look at the lanes
    </button>
    <button class="button slim" onclick={() => problems.attempt(() => viewer.cancel())}>
      <Icon name="stop" />Cancel
    </button>
  </header>
  <Preparations />
  {#if viewer.problem && !problems.outage}
    <div role="alert"><ProblemNote problem={viewer.problem} boxed /></div>
  {/if}
  <WaitingList {titles} />

  {#if request}
    <div class="desk">
      <Fetched from={modelCalls.inputs} run={request.lane.run.id} step={request.step}>
        {#snippet children(call)}
          <Received {call} protocol={request.step.action.protocol} />
          <YourReply {request} {call} />
        {/snippet}
      </Fetched>
    </div>
  {:else}
    <p class="idle muted" role="status">
      It is the host’s turn. A model sees nothing until it is called again.
    </p>
  {/if}
</main>

<style>
  main {
    flex: 1;
    gap: var(--gap);
    margin: 0 auto;
    max-width: 90rem;
    padding: var(--gap) 1rem 1rem;
    width: 100%;
  }

  h1 {
    font-size: 1.4rem;
  }

  header p {
    flex: 1 1 16rem;
    margin-left: 0.4rem;
  }

  /* It takes the height that is left, and each side scrolls by itself. */
  .desk {
    contain: size;
    display: grid;
    flex: 1;
    gap: var(--gap);
    grid-template: minmax(0, 1fr) / repeat(2, minmax(0, 1fr));
    min-height: 24rem;
  }

  .idle {
    margin: auto;
  }

  @media (width < 900px) {
    .desk {
      contain: none;
      grid-template: auto / minmax(0, 1fr);
    }
  }
</style>
