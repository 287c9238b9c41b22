<!-- A call that needs approval, and what the user said to it. -->
<script lang="ts">
  import CallText from '../../kit/values/CallText.svelte';
  import type { MomentOf } from '../story/moments';

  let { moment, brief }: { moment: MomentOf<'approve'>; brief: boolean } = $props();

  const { step, decision } = $derived(moment);
  const { tool } = $derived(step.action);
</script>

{#if decision?.decision === 'edit'}
  <del class="muted"><CallText name={tool} given={step.action.arguments} {brief} /></del>
  <ins><CallText name={tool} given={decision.arguments} {brief} /></ins>
{:else}
  <CallText name={tool} given={step.action.arguments} {brief} />
{/if}
{#if decision?.decision === 'deny' && decision.reason}
  <p class="verbatim">“{decision.reason}”</p>
{/if}

<style>
  del :global(span) {
    text-decoration: line-through;
  }

  ins {
    text-decoration: none;
  }
</style>
