<script lang="ts">
  import type { LaneSettings, ScenarioInfo } from '../../../api/types';
  import { getOverview } from '../../../kit/state/context';
  import { modelName } from '../../../run/settings/address';
  import { inScenario } from '../../../run/settings/lanes';
  import { changesIn } from '../../../run/story/differences';
  import { laneTitles } from '../../../run/story/titles';
  import type { TrialForm } from './form';

  interface Props {
    scenario: ScenarioInfo;
    lanes: TrialForm['lanes'];
  }

  let { scenario, lanes = $bindable() }: Props = $props();

  const overview = $derived(getOverview());
  const titles = $derived(
    laneTitles(
      lanes.map(({ lane }) => lane),
      overview.bots,
    ),
  );

  /** What the lane has of its own, which the fields below do not change. */
  function ownOf(lane: LaneSettings): string {
    const own = [
      lane.model && modelName(lane.model.spec, overview),
      lane.temperature !== null && `temperature ${lane.temperature}`,
      ...changesIn(inScenario(lane, scenario, false), scenario.stop_rule),
    ];
    return own.filter(Boolean).join(', ');
  }
</script>

<fieldset>
  <legend class="small muted">Lanes</legend>
  <div class="line">
    {#each lanes as choice, index (index)}
      {const own = $derived(ownOf(choice.lane))}
      <label class="choice">
        <input type="checkbox" bind:checked={choice.runs} />{titles[index]}
        {#if own}<span class="small muted">{own}</span>{/if}
      </label>
    {/each}
  </div>
</fieldset>

<style>
  .line {
    column-gap: 1.1rem;
  }

  .choice {
    gap: 0.4rem;
  }
</style>
