<!-- What waits for the user. It stands above the lanes, so it is seen wherever the cursor is. -->
<script lang="ts">
  import type { Overview } from '../../../api/types';
  import type { App } from '../../../app/frame/app.svelte';
  import { toolsOf } from '../../settings/lanes';
  import { is } from '../../story/steps';
  import { serverOf } from '../../story/tool-source';
  import PauseBar from '../pause/PauseBar.svelte';
  import OpenApproval from './OpenApproval.svelte';
  import OpenCall from './OpenCall.svelte';
  import OpenQuestion from './OpenQuestion.svelte';
  import SeatNotice from './SeatNotice.svelte';

  let { app, overview, titles }: { app: App; overview: Overview; titles: string[] } = $props();

  const { viewer, seat } = $derived(app);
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

<PauseBar {app} {overview} {titles} />
{#if !seat.taken && seat.requests.length > 0}<SeatNotice {app} />{/if}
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
          answerable={viewer.cancellable}
          reply={(text) => app.attempt(() => app.call({ command: 'reply', ...place, text }))}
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
          answerable={viewer.cancellable}
          decide={async (decision) =>
            void (await app.call({ command: 'decide', ...place, decision }))}
          attempt={(action) => app.attempt(action)}
        />
      {/if}
    {/each}
    {#each calls as { lane, paused } (`${lane.run.id} ${paused.step.path}`)}
      {#if is(paused.step, 'tool')}
        <OpenCall
          id="{lane.run.id} {paused.step.path}"
          step={paused.step}
          answerable={viewer.cancellable}
          answer={(edit) =>
            app.attempt(() =>
              app.pauses.goOn(lane, paused, {
                edit,
                pace: app.pauses.isStepping(lane) ? 'step' : 'continue',
              }),
            )}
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
