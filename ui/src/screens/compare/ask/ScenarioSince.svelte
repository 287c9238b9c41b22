<!-- Says so if the scenario is no longer as the lanes on screen had it. -->
<script lang="ts">
  import { getOverview } from '../../../kit/state/context';
  import SnapshotLink from '../../../run/files/SnapshotLink.svelte';
  import { getViewer } from '../../../run/state/context';
  import { scenarioChange } from '../../../run/story/scenario-change';

  const WORDS = {
    changed: 'Its scenario has changed since.',
    missing: 'Its scenario is gone or has faults.',
  };

  const viewer = getViewer();
  const overview = $derived(getOverview());
  const run = $derived(viewer.lanes[0]?.run);
  const change = $derived(run?.setup.snapshot && scenarioChange(run.setup, overview));
  const scenario = $derived(run && viewer.scenarios.of(run));
</script>

{#if change}
  <div>
    {WORDS[change]}
    {#if scenario}<SnapshotLink {scenario} label="Read it as it was" />{/if}
  </div>
{/if}
