<!-- What waits for the user. It stands above the lanes, so it is seen wherever the cursor is. -->
<script lang="ts">
  import { getCall, getProblems } from '../../../kit/state/context';
  import { toolsOf } from '../../settings/lanes';
  import { getPauses, getSeat, getViewer } from '../../state/context';
  import { is } from '../../story/steps';
  import { serverOf } from '../../story/tool-source';
  import PauseBar from '../pause/PauseBar.svelte';
  import OpenApproval from './OpenApproval.svelte';
  import OpenCall from './OpenCall.svelte';
  import OpenQuestion from './OpenQuestion.svelte';
  import SeatNotice from './SeatNotice.svelte';

  let { titles }: { titles: string[] } = $props();

  const call = getCall();
  const pauses = getPauses();
  const seat = getSeat();
  const viewer = getViewer();
  const { attempt } = getProblems();

  // Oldest first, so that a new one does not slide under the pointer.
  const all = $derived(
    viewer.latest
      .flatMap((lane, index) =>
        seat.hides(lane)
          ? []
          : lane.waiting.map((each) => ({ ...each, run: lane.run, lane: index })),
      )
      .toSorted((a, b) => a.step.started_at - b.step.started_at),
  );
  const calls = $derived(
    viewer.latest.flatMap((lane) => lane.openCalls.map((paused) => ({ lane, paused }))),
  );
  const scenario = $derived(viewer.latest[0] && viewer.scenarios.of(viewer.latest[0].run)?.info);
  const tools = $derived(scenario ? toolsOf(scenario, false) : []);
</script>

<PauseBar {titles} />
{#if !seat.taken && seat.requests.length > 0}<SeatNotice />{/if}
{#if all.length + calls.length > 0}
  <section class="stack" aria-label="Waiting for you">
    {#each all as { run, lane, task, ...waiting } (`${run.id} ${waiting.step.path}`)}
      {const title = $derived(`${titles[lane]}${task ? `, task ${task},` : ''}`)}
      {const place = $derived({ run: run.id, path: waiting.step.path })}
      {const id = $derived(`${place.run} ${place.path}`)}
      {#if waiting.kind === 'ask'}
        <OpenQuestion
          {id}
          {title}
          question={waiting.step.action.question}
          reply={(text) => attempt(() => call({ command: 'reply', ...place, text }))}
        />
      {:else}
        {const { tool, arguments: given } = $derived(waiting.step.action)}
        <OpenApproval
          {id}
          {title}
          {tool}
          {given}
          notes={waiting.step.notes}
          server={serverOf(tool, scenario)}
          spec={tools.find(({ name }) => name === tool)}
          decide={async (decision) => void (await call({ command: 'decide', ...place, decision }))}
        />
      {/if}
    {/each}
    {#each calls as { lane, paused } (`${lane.run.id} ${paused.step.path}`)}
      {#if is(paused.step, 'tool')}
        <OpenCall
          id="{lane.run.id} {paused.step.path}"
          step={paused.step}
          answer={(edit) => attempt(() => pauses.goOn(lane, paused, { edit }))}
        />
      {/if}
    {/each}
  </section>
{/if}

<style>
  section {
    gap: 0.3rem;
    max-height: 30vh;
    overflow-y: auto;
  }
</style>
