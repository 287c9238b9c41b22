<!-- A model call as it travelled. What is chosen here holds from step to step. -->
<script lang="ts">
  import type { Wire } from '../../../api/types';
  import Segments from '../../../kit/parts/Segments.svelte';
  import { parseJson } from '../../../kit/text/json';
  import LongText from '../../../kit/values/LongText.svelte';
  import { deliveryOf, NOTHING_SENT } from '../../calls/delivery';
  import Fetched from '../../calls/Fetched.svelte';
  import { getModelCalls } from '../../state/context';
  import type { ModelStep } from '../../story/steps';
  import PromptTokens from '../tokens/PromptTokens.svelte';
  import ServerReply from './ServerReply.svelte';
  import ServerRequest from './ServerRequest.svelte';

  const SIDES = ['Request', 'Response'].map((id) => ({ id, title: id }));

  let { run, step }: { run: string; step: ModelStep } = $props();

  const modelCalls = getModelCalls();

  let side = $state('Request');
  let exact = $state(false);
  let asTokens = $state(false);

  const delivery = $derived(deliveryOf(step));
  const ended = $derived(step.duration_ms !== null);
  const reply = $derived((step.original_output ?? step).reply);

  // A local model is sent no JSON, and has no endpoint.
  const isLocal = ({ endpoint, sent }: Wire) => !endpoint && parseJson(sent) === undefined;
  const writtenIn = ({ reply_tokens }: Wire) =>
    reply?.raw || reply_tokens.map(({ text }) => text).join('') || reply?.text;
</script>

{#if NOTHING_SENT[delivery]}
  <p class="muted">{NOTHING_SENT[delivery]}</p>
{:else}
  {#if delivery === 'replayed'}
    <p class="small">Replayed: nothing was sent in this run. This is the wire of its parent.</p>
  {:else if delivery === 'held'}
    <p class="small">Not sent yet. This goes out when the run goes on.</p>
  {/if}
  <Fetched from={modelCalls.wires} {run} {step}>
    {#snippet children(wire)}
      {const local = $derived(isLocal(wire))}
      <div class="line apart">
        <Segments label="Direction" options={SIDES} bind:value={side} slim />
        {#if !local}
          <label class="choice small"><input type="checkbox" bind:checked={exact} />Exact</label>
        {:else if side === 'Request'}
          <label class="choice small">
            <input type="checkbox" bind:checked={asTokens} />As tokens
          </label>
        {/if}
      </div>

      {#if side === 'Response'}
        {#if step.original_output}
          <p class="small">You replaced this reply, so the bot never saw it.</p>
        {/if}
        {#if wire.response}
          <ServerReply response={wire.response} {exact} />
        {:else if local && writtenIn(wire)}
          <p class="small muted">The text that the model added.</p>
          <LongText text={writtenIn(wire) ?? ''} code />
        {:else if !ended}
          <p class="small muted">The response is logged when the step ends.</p>
        {:else}
          <p class="small muted">{reply ? 'This run’s log has no response.' : 'None came.'}</p>
        {/if}
      {:else if !wire.sent}
        <p class="small muted">The log has no request for this step.</p>
      {:else if !local}
        <ServerRequest {wire} {exact} />
      {:else if asTokens && wire.prompt_tokens.length > 0}
        <PromptTokens tokens={wire.prompt_tokens} />
      {:else}
        <p class="small muted">
          The chat template turns the whole stack into this one flat text, which the model
          continues.
          {#if asTokens}
            {ended ? 'This run’s log has no tokens.' : 'Its tokens are logged when the step ends.'}
          {/if}
        </p>
        <LongText text={wire.sent} code />
      {/if}
    {/snippet}
  </Fetched>
{/if}

<style>
  .choice {
    gap: 0.35rem;
  }
</style>
