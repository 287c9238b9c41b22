<!-- What a step of the host's own holds. -->
<script lang="ts">
  import { count } from '../../kit/text/format';
  import CallText from '../../kit/values/CallText.svelte';
  import LongText from '../../kit/values/LongText.svelte';
  import Name from '../../kit/values/Name.svelte';
  import PlanBody from '../plan/PlanBody.svelte';
  import type { Moment } from '../story/moments';

  let { moment, brief }: { moment: Moment; brief: boolean } = $props();
</script>

{#if moment.kind === 'host' || moment.kind === 'decide' || moment.kind === 'dispute'}
  <LongText text={moment.step.action.text.trimEnd()} {brief} />
{:else if moment.kind === 'span'}
  {#if !brief}<code><Name name={moment.step.name} /></code>{/if}
{:else if moment.kind === 'delegate'}
  <CallText name={moment.step.name} given={moment.step.action.arguments} {brief} />
{:else if moment.kind === 'recall'}
  {const { turns_sent, turns_left_out, messages_sent } = $derived(moment.step.action)}
  <p class="small">
    {count(turns_sent, 'turn')} sent{#if messages_sent > 0}, in {count(
        messages_sent,
        'message',
      )}{/if}{#if turns_left_out > 0}; {turns_left_out} left out{/if}
  </p>
{:else if moment.kind === 'plan'}
  <PlanBody {moment} {brief} />
{:else if moment.kind === 'handover' && moment.task?.worker.kind === 'agent'}
  <p class="verbatim">{moment.task.worker.description}</p>
  <p class="small muted verbatim">Task: {moment.task.output}</p>
{:else if moment.kind === 'terminate'}
  {#each moment.step.action.agents as description, index (index)}
    <p class={{ 'small one-line': brief }}>{description}</p>
  {/each}
{:else if moment.kind === 'skip' || moment.kind === 'fallback'}
  {#each moment.step.notes as note, index (index)}
    <p class={{ small: brief && moment.kind === 'fallback' }}>{note}</p>
  {/each}
  {#if moment.kind === 'fallback' && moment.step.error && !brief}
    <p class="small muted">{moment.step.error.cause}</p>
  {/if}
{/if}
