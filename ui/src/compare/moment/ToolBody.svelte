<script lang="ts">
  import Icon from '../../parts/Icon.svelte';
  import type { ToolStep } from '../../story/moments';
  import CallText from '../../values/CallText.svelte';
  import Value from '../../values/Value.svelte';

  let { step, brief }: { step: ToolStep; brief: boolean } = $props();

  // When the model asked for the call, the card above this one already spells it out.
  const spelledOut = $derived(!brief || step.action.decided_by !== 'model');
  const returned = $derived(step.duration_ms !== null && !step.error);
  const simple = $derived(typeof step.result !== 'object' || step.result === null);
</script>

<p>
  {#if spelledOut}
    <CallText name={step.name} given={step.action.arguments} />
  {:else}
    <code>{step.name}</code>
  {/if}
  {#if returned && simple}
    <span class="result"><Icon name="result" /> <Value value={step.result} /></span>
  {/if}
</p>
{#if returned && !simple}<Value value={step.result} {brief} />{/if}

<style>
  .result {
    display: inline-block;
  }
</style>
