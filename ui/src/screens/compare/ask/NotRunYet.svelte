<!-- Says so if the lanes on screen are not what pressing Run would make. -->
<script lang="ts">
  import type { LaneSettings, Overview } from '../../../api/types';
  import type { App } from '../../../app/frame/app.svelte';
  import { isYou } from '../../../run/settings/address';
  import { FEWEST_LANES, inScenario } from '../../../run/settings/lanes';
  import { changesIn } from '../../../run/story/differences';

  let { app, overview }: { app: App; overview: Overview } = $props();

  const { scenario } = $derived(app.question);
  const ran = $derived(app.viewer.firstSetups);

  const isOneOff = $derived(
    app.viewer.turns
      .flat()
      .some(({ run }) => run.setup.parent || isYou(run.setup.model) || run.totals.steps_by_you > 0),
  );

  function outline(lanes: Pick<LaneSettings, 'bot' | 'switches' | 'system_prompts'>[]): string {
    return JSON.stringify(lanes.map((lane) => [lane.bot, changesIn(lane, scenario?.stop_rule)]));
  }

  const sameLanes = $derived.by(() => {
    // A fork, or a run in the model's seat, is one lane by its nature.
    if (!scenario || (ran.length === 1 && isOneOff)) return true;
    const live = overview.settings.live.on || ran.some(({ live_tools }) => live_tools.length > 0);
    return (
      outline(ran) === outline(app.lineup.lanes.map((lane) => inScenario(lane, scenario, live)))
    );
  });
</script>

{#if ran[0] && !app.question.matches(ran[0])}
  <strong>The prompt above has not been run yet.</strong>
{:else if !sameLanes}
  <span>
    <strong>The lanes above have not been run yet.</strong>
    {#if ran.length >= FEWEST_LANES}
      <button class="link" onclick={() => app.navigator.restoreLanes()}>Use those below</button>
    {/if}
  </span>
{/if}

<style>
  strong {
    color: var(--text);
    font-weight: 600;
  }
</style>
