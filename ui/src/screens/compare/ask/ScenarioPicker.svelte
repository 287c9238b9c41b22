<script lang="ts">
  import type { Snippet } from 'svelte';
  import { scenarioOptions } from '../../../features/setup/scenario-options';
  import Select from '../../../kit/parts/Select.svelte';
  import { getOverview, getProblems } from '../../../kit/state/context';
  import { getNavigator, getQuestion } from '../../../run/state/context';

  let { besideScenario }: { besideScenario?: Snippet } = $props();

  const navigator = getNavigator();
  const problems = getProblems();
  const question = getQuestion();
  const overview = $derived(getOverview());
</script>

<div class="across">
  <Select
    label="Scenario"
    options={scenarioOptions(overview.scenarios)}
    value={question.scenario?.id ?? ''}
    onchoose={(id) => problems.attempt(() => navigator.chooseScenario(id))}
  />
  {@render besideScenario?.()}
</div>

<style>
  div {
    gap: 0.15rem;
  }
</style>
