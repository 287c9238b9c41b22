<!-- What was written to a class pack, or taken from one. -->
<script lang="ts">
  import type { PackReport } from '../../api/types';
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import { getOverview } from '../../kit/state/context';
  import { count } from '../../kit/text/format';
  import { modelName } from '../../run/settings/address';

  let { report, wasWritten }: { report: PackReport; wasWritten: boolean } = $props();

  const overview = $derived(getOverview());
</script>

{#snippet titles(all: string[], noun: string)}
  {count(all.length, noun)}
  <p class="small muted">{all.join(' · ')}</p>
{/snippet}

<dl>
  <dt class="muted">Model</dt>
  <dd>
    {#if report.model}
      {modelName(report.model, overview)}{wasWritten ? '' : ', which is now in use'}
    {:else}None{/if}
  </dd>
  <dt class="muted">Lessons</dt>
  <dd>{@render titles(report.lessons, wasWritten ? 'lesson' : 'new lesson')}</dd>
  {#if report.scenarios.length > 0}
    <dt class="muted">Scenarios</dt>
    <dd>{@render titles(report.scenarios, wasWritten ? 'scenario' : 'new scenario')}</dd>
  {/if}
</dl>
{#each report.warnings as cause, index (index)}
  <ProblemNote problem={{ cause, remedy: '' }} />
{/each}
<p class="muted">
  {wasWritten
    ? 'Eject the stick before you pull it out. On each laptop, press “Load a class pack”.'
    : 'Nothing more is needed from the stick. Eject it, and pass it on.'}
</p>

<style>
  dl {
    display: grid;
    gap: 0.6rem 1.5rem;
    grid-template-columns: auto minmax(0, 1fr);
  }
</style>
