<!-- What the model saw: how big it was, how that has grown, and the stack itself. -->
<script lang="ts">
  import { deliveryOf } from '../../calls/delivery';
  import Fetched from '../../calls/Fetched.svelte';
  import StackView from '../../calls/StackView.svelte';
  import { getAhead } from '../../state/ahead';
  import { getModelCalls } from '../../state/context';
  import type { Lane } from '../../state/lane.svelte';
  import { isImportedStep, nameOf } from '../../story/imported';
  import type { MomentOf } from '../../story/moments';
  import Fullness from './Fullness.svelte';
  import { callSizes, indexOfCall, subAgentOf } from './sizes';
  import TokenChart from './TokenChart.svelte';

  let { lane, moment }: { lane: Lane; moment: MomentOf<'model'> } = $props();

  const modelCalls = getModelCalls();
  const { step } = $derived(moment);
  const agent = $derived(subAgentOf(moment));
  const ahead = getAhead();
  const position = $derived(lane.positionOf(step.path) ?? Infinity);
  const calls = $derived(callSizes(ahead.cut(lane.moments, position), agent));
  const title = $derived(
    (agent ? 'This sub-agent’s tokens' : 'Tokens per call') + (lane.isPartial ? ' so far' : ''),
  );
</script>

<Fetched from={modelCalls.inputs} run={lane.run.id} {step}>
  {#snippet children(call)}<Fullness {step} {call} />{/snippet}
  {#snippet meanwhile()}<Fullness {step} />{/snippet}
</Fetched>
{#if calls.length > 1 && calls.some(({ input }) => input)}
  <TokenChart {calls} here={indexOfCall(calls, position)} {title} />
{/if}
<Fetched from={modelCalls.inputs} run={lane.run.id} {step}>
  {#snippet children(call)}<StackView
      {call}
      delivery={deliveryOf(step)}
      imported={isImportedStep(step)}
      user={nameOf('you', lane.run.setup)}
    />{/snippet}
</Fetched>
