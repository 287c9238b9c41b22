<script lang="ts">
  import Icon from '../../parts/Icon.svelte';
  import type { ToolStep } from '../../story/steps';
  import { isShort } from '../../text/json';
  import CallText from '../../values/CallText.svelte';
  import FileChange from '../../values/FileChange.svelte';
  import { sourced } from '../../values/results';
  import Value from '../../values/Value.svelte';

  let { step, onlyCall, brief }: { step: ToolStep; onlyCall: boolean; brief: boolean } = $props();

  const { changes } = $derived(step);
  const returned = $derived(step.duration_ms !== null && !step.error);
  const { source, value } = $derived(sourced(step.result));
  // What a tool did to a file says more than the few words that it returns.
  const showsResult = $derived(returned && !(brief && changes.length > 0));
</script>

<!-- In a lane, a pass’s only call is already spelled out on the card above. -->
{#if !brief || !onlyCall}<CallText
    name={step.name}
    given={step.action.arguments}
    {brief}
    folded={brief || changes.length > 0}
  />{/if}
{#if showsResult && !isShort(value)}
  <Value {value} {brief} />
{:else if showsResult && !brief}
  <p class="result"><Icon name="result" /> <Value {value} /></p>
{/if}
{#each changes as change (change.path)}<FileChange {change} {brief} />{/each}
{#if source && !brief}
  <p class="small muted">
    {source.live ? `Live, from ${source.service}.` : 'Sample data, made up for this scenario.'}
  </p>
{/if}

<style>
  .result {
    font-size: 1.4rem;
  }
</style>
