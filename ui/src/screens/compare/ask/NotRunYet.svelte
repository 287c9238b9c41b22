<!-- Says so if the lanes on screen are not what pressing Run would make. -->
<script lang="ts">
  import type { Setup } from '../../../api/types';
  import { getOverview } from '../../../kit/state/context';
  import { isYou } from '../../../run/settings/address';
  import { FEWEST_LANES, inScenario } from '../../../run/settings/lanes';
  import { getLineup, getNavigator, getQuestion, getViewer } from '../../../run/state/context';
  import { changesIn } from '../../../run/story/differences';

  const lineup = getLineup();
  const navigator = getNavigator();
  const question = getQuestion();
  const viewer = getViewer();
  const overview = $derived(getOverview());
  const { scenario } = $derived(question);
  const ran = $derived(viewer.firstSetups);

  const isOneOff = $derived(
    viewer.turns
      .flat()
      .some(({ run }) => run.setup.parent || isYou(run.setup.model) || run.totals.steps_by_you > 0),
  );

  function outline(lanes: Pick<Setup, 'bot' | 'switches' | 'system_prompts'>[]): string {
    return JSON.stringify(lanes.map((lane) => [lane.bot, changesIn(lane, scenario?.stop_rule)]));
  }

  const sameLanes = $derived.by(() => {
    // A fork, or a run in the model's seat, is one lane by its nature.
    if (!scenario || (ran.length === 1 && isOneOff)) return true;
    const live = overview.settings.live.on || ran.some(({ live_tools }) => live_tools.length > 0);
    return outline(ran) === outline(lineup.lanes.map((lane) => inScenario(lane, scenario, live)));
  });
</script>

{#if ran[0] && !question.matches(ran[0])}
  <strong>The prompt above has not been run yet.</strong>
{:else if !sameLanes}
  <span>
    <strong>The lanes above have not been run yet.</strong>
    {#if ran.length >= FEWEST_LANES}
      <button class="link" onclick={() => navigator.restoreLanes()}>Use those below</button>
    {/if}
  </span>
{/if}

<style>
  strong {
    color: var(--text);
    font-weight: 600;
  }
</style>
