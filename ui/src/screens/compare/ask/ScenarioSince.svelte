<!-- Says so if the scenario is no longer as the lanes on screen had it. -->
<script lang="ts">
  import type { Overview } from '../../../api/types';
  import SnapshotLink from '../../../run/files/SnapshotLink.svelte';
  import type { Viewer } from '../../../run/state/viewer.svelte';
  import { scenarioChange } from '../../../run/story/scenario-change';

  const WORDS = {
    changed: 'Its scenario has changed since.',
    missing: 'Its scenario is gone or has faults.',
  };

  let { viewer, overview }: { viewer: Viewer; overview: Overview } = $props();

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
