<!-- A run from a trace has no prompt bar. These stand in for its button. -->
<script lang="ts">
  import type { App } from '../../../app/frame/app.svelte';
  import Icon from '../../../kit/parts/Icon.svelte';

  let { app }: { app: App } = $props();

  const { viewer, question } = $derived(app);
</script>

{#if viewer.cancellable}
  <button class="button slim" onclick={() => app.attempt(() => viewer.cancel())}>
    <Icon name="stop" />Cancel
  </button>
{:else}
  <button
    class="button slim"
    title="Back to Passlight’s own scenarios"
    onclick={() => app.attempt(() => app.navigator.chooseScenario(question.scenario?.id ?? ''))}
  >
    <Icon name="plus" />New comparison
  </button>
{/if}

<style>
  button {
    margin-block: -0.2rem;
  }
</style>
