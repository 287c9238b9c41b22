<!-- A run from a trace has no prompt bar. These stand in for its button. -->
<script lang="ts">
  import Icon from '../../../kit/parts/Icon.svelte';
  import { getProblems } from '../../../kit/state/context';
  import { getNavigator, getQuestion, getViewer } from '../../../run/state/context';

  const navigator = getNavigator();
  const question = getQuestion();
  const viewer = getViewer();
  const { attempt } = getProblems();
</script>

{#if viewer.cancellable}
  <button class="button slim" onclick={() => attempt(() => viewer.cancel())}>
    <Icon name="stop" />Cancel
  </button>
{:else}
  <button
    class="button slim"
    title="Back to Passlight’s own scenarios"
    onclick={() => attempt(() => navigator.chooseScenario(question.scenario?.id ?? ''))}
  >
    <Icon name="plus" />New comparison
  </button>
{/if}

<style>
  button {
    margin-block: -0.2rem;
  }
</style>
