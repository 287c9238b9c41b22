<!-- Which scenario a fork runs, once the parent's is no longer the one on disk. -->
<script lang="ts">
  import Icon from '../../../kit/parts/Icon.svelte';
  import ProblemNote from '../../../kit/parts/ProblemNote.svelte';
  import { getOverview } from '../../../kit/state/context';
  import { scenarioChange } from '../../story/scenario-change';
  import type { ForkForm } from './fork-form.svelte';

  const WITHOUT_SNAPSHOT = {
    changed: {
      cause: 'The scenario has changed since this run.',
      remedy:
        'The fork uses its prompts and tools as they are now, so an earlier step that no longer matches runs live.',
    },
    missing: {
      cause: 'The scenario is gone or has faults, and this run kept no snapshot of it.',
      remedy: 'Add or mend it in the Workshop before you fork.',
    },
  };

  let { form }: { form: ForkForm } = $props();

  const overview = $derived(getOverview());
  const { setup } = $derived(form.point.run);
  const change = $derived(scenarioChange(setup, overview));
</script>

{#if change && !setup.snapshot}
  <div role="status"><ProblemNote problem={WITHOUT_SNAPSHOT[change]} boxed /></div>
{:else if change === 'changed' || form.usesCurrentScenario}
  <div class="choose callout">
    <p role="status">
      <b class="semibold"><Icon name="warning" /> The scenario has changed since this run.</b>
      {form.usesCurrentScenario
        ? 'An earlier step that no longer matches runs live.'
        : 'The fork uses the run’s own snapshot of it.'}
    </p>
    <label class="choice">
      <input type="checkbox" bind:checked={form.usesCurrentScenario} />
      Use the scenario as it is now
    </label>
  </div>
{:else if change === 'missing'}
  <p class="small" role="status">
    The scenario is gone or has faults. The fork uses the run’s own snapshot of it.
  </p>
{/if}

<style>
  .choose {
    font-size: 0.94rem;
    padding: 0.65rem 0.85rem 0.5rem;
  }
</style>
