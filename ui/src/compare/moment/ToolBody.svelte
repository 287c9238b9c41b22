<script lang="ts">
  import Icon from '../../parts/Icon.svelte';
  import type { ToolStep } from '../../story/moments';
  import { isSimple } from '../../text/json';
  import CallText from '../../values/CallText.svelte';
  import Value from '../../values/Value.svelte';

  let { step, onlyCall, brief }: { step: ToolStep; onlyCall: boolean; brief: boolean } = $props();

  const returned = $derived(step.duration_ms !== null && !step.error);
</script>

<!-- In a lane, a pass’s only call is already spelled out on the card above. -->
{#if !brief || !onlyCall}<CallText name={step.name} given={step.action.arguments} {brief} />{/if}
{#if returned && !isSimple(step.result)}
  <Value value={step.result} {brief} />
{:else if returned && !brief}
  <p><Icon name="result" /> <Value value={step.result} /></p>
{/if}

<style>
  p {
    font-size: 1.4rem;
  }
</style>
