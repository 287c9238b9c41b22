<!-- The lanes of the next run: add one, remove one, or open its settings. -->
<script lang="ts">
  import { abilitiesOf } from '../../../api/abilities';
  import { MOST_LANES } from '../../../api/rules';
  import type { LaneSettings } from '../../../api/types';
  import LiveToolsButton from '../../../features/setup/live/LiveToolsButton.svelte';
  import { getTrials } from '../../../features/trials/state/trials.svelte';
  import Icon from '../../../kit/parts/Icon.svelte';
  import { onDemand } from '../../../kit/parts/on-demand.svelte';
  import { getOverview, getProblems } from '../../../kit/state/context';
  import BreakpointsMenu from '../../../run/debugging/pause/BreakpointsMenu.svelte';
  import FactsButton from '../../../run/facts/FactsButton.svelte';
  import { isBlank } from '../../../run/facts/form';
  import {
    FEWEST_LANES,
    inScenario,
    isNew,
    newLane,
    withLane,
    withoutLane,
  } from '../../../run/settings/lanes';
  import { getLineup, getPauses, getQuestion, getViewer } from '../../../run/state/context';
  import { changesIn } from '../../../run/story/differences';
  import { scenarioChange } from '../../../run/story/scenario-change';
  import { laneTitles } from '../../../run/story/titles';
  import AddLane from './AddLane.svelte';
  import BeTheModelMenu from './BeTheModelMenu.svelte';

  const FilesDialog = onDemand(() => import('../../../run/files/FilesDialog.svelte'));
  const LaneDialog = onDemand(() => import('../../../features/setup/LaneDialog.svelte'));

  const lineup = getLineup();
  const pauses = getPauses();
  const question = getQuestion();
  const trials = getTrials();
  const viewer = getViewer();
  const { attempt } = getProblems();
  const overview = $derived(getOverview());
  let editing = $state<number | null>(null);
  let showsFiles = $state(false);
  /** A lane with settings of its own that was just removed, so that it can be put back. */
  let removed = $state.raw<LaneSettings | null>(null);

  const { lanes } = $derived(lineup);
  const { scenario, workspace } = $derived(question);
  const live = $derived(overview.settings.live.on);
  const titles = $derived(laneTitles(lanes, overview.bots));
  /** The run on screen, if it was asked this very question of an earlier version of the scenario. */
  const outdatedRun = $derived.by(() => {
    const run = viewer.turns[0]?.[0]?.run;
    if (!run?.setup.snapshot || viewer.isExample || !question.matches(run.setup)) return null;
    return scenarioChange(run.setup, overview) ? run.id : null;
  });

  function add(lane: LaneSettings) {
    removed = null;
    void attempt(() => lineup.save(withLane(lanes, lane, overview.bots)));
  }

  function remove(lane: LaneSettings, index: number) {
    removed = isNew(lane) ? null : lane;
    void attempt(() => lineup.save(withoutLane(lanes, index)));
  }
</script>

<div class="line" role="group" aria-label="Lanes of the next run">
  <!-- The menu comes first, so that it holds still as lanes are added. -->
  <AddLane
    bots={overview.bots.filter(({ id }) => scenario?.bots.includes(id))}
    full={lanes.length >= MOST_LANES}
    onadd={(bot) => add(newLane(bot))}
  />
  {#each lanes as lane, index (index)}
    {const title = $derived(titles[index] ?? lane.bot)}
    {const changes = $derived(
      scenario ? changesIn(inScenario(lane, scenario, live), scenario.stop_rule) : [],
    )}
    <span class={['chip small', { changed: changes.length > 0 }]}>
      <button
        aria-label="Settings of {title}"
        title={changes.join(', ') || `Settings of ${title}`}
        onclick={() =>
          abilitiesOf(lane.bot).needs_model ? (editing = index) : (question.formOpen = true)}
      >
        {title}<span class="mark"><Icon name="sliders" /></span>
      </button>
      {#if lanes.length > FEWEST_LANES}
        <button
          class="muted"
          aria-label="Remove {title}"
          title="Remove"
          onclick={() => remove(lane, index)}
        >
          <Icon name="cross" />
        </button>
      {/if}
    </span>
    {#if editing === index && scenario}
      <LaneDialog
        {title}
        {lane}
        {scenario}
        {live}
        save={(edited) => lineup.save(lanes.with(index, edited))}
        onclose={() => (editing = null)}
      />
    {/if}
  {/each}
  {#if removed && scenario?.bots.includes(removed.bot)}
    <button class="link" onclick={() => removed && add(removed)}>Undo</button>
  {/if}

  <div class="line at-end">
    {#if !viewer.cancellable}
      <button
        class="button slim quiet"
        aria-haspopup="dialog"
        title="Run these lanes many times"
        onclick={() => trials.setUp()}
      >
        <Icon name="trials" />Trials…
      </button>
      <BeTheModelMenu />
    {:else if pauses.canPause}
      <button
        class="button slim"
        aria-label="Pause the run"
        title="Pause every lane before its next step (B)"
        onclick={() => attempt(() => pauses.pauseAll())}
      >
        <Icon name="pause" />Pause
      </button>
    {/if}
    <BreakpointsMenu />
    {#if scenario?.live_tools.length}<LiveToolsButton />{/if}
    {#if scenario && workspace}
      <button class="button slim quiet" aria-haspopup="dialog" onclick={() => (showsFiles = true)}>
        <Icon name="folder" />Files
      </button>
      {#if showsFiles}
        <FilesDialog
          scenario={scenario.id}
          name={workspace}
          run={outdatedRun}
          onclose={() => (showsFiles = false)}
        />
      {/if}
    {/if}
    {#if question.fields.length > 0}
      <FactsButton
        label={question.case || !isBlank(question.facts.draft)
          ? 'Facts'
          : 'Add facts for a verdict'}
        bind:open={question.formOpen}
      />
    {/if}
  </div>
</div>

<style>
  .line {
    column-gap: 0.35rem;
  }

  .chip {
    background: var(--surface);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    display: flex;
    font-weight: 580;
  }

  .chip button {
    align-items: center;
    border-radius: inherit;
    display: flex;
    gap: 0.25rem;
    min-height: 1.7rem;
    padding: 0 0.3rem;
  }

  .chip button:first-child {
    padding-left: 0.5rem;
  }

  .chip button:hover {
    background: var(--well);
  }

  .mark {
    border-radius: 0.25rem;
    color: var(--muted);
    display: flex;
    padding: 0.1rem;
  }

  .changed .mark {
    background: var(--text);
    color: var(--surface);
  }
</style>
