<!-- A reply as the model wrote it, token by token, shaded by how unsure it was. -->
<script lang="ts">
  import type { Run } from '../../../api/types';
  import Fetched from '../../calls/Fetched.svelte';
  import { getModelCalls } from '../../state/context';
  import type { ModelStep } from '../../story/steps';
  import { whyNoProbabilities } from './absence';
  import Alternatives from './Alternatives.svelte';
  import { leastSure, replyLook } from './looks';
  import TokenStrip from './TokenStrip.svelte';

  let { run, step }: { run: Run; step: ModelStep } = $props();

  const modelCalls = getModelCalls();
</script>

{#if step.has_probabilities}
  {#if step.original_output}
    <p class="small">These are of the model’s own reply, which you replaced.</p>
  {/if}
  <Fetched from={modelCalls.wires} run={run.id} {step}>
    {#snippet children({ reply_tokens: tokens })}
      <p class="small muted">
        From <span class="token free">sure</span> to
        <span class="token free" style:--doubt="1">unsure</span> of the next token, which is not the
        same as right or wrong.
        {#if tokens.some(({ choice }) => choice === 'forced' || choice === 'steered')}
          The schema <span class="token forced">forced</span> a token, or
          <span class="token steered">steered</span> the model off its favourite.
        {/if}
      </p>
      <div class="stack">
        <TokenStrip
          label="Tokens of the reply"
          {tokens}
          lookOf={replyLook}
          first={leastSure(tokens)}
        >
          {#snippet explain(token)}<Alternatives {token} />{/snippet}
        </TokenStrip>
      </div>
    {/snippet}
  </Fetched>
{:else}
  <p class="small muted">{whyNoProbabilities(step, run.setup)}</p>
{/if}

<style>
  .token {
    padding-inline: 0.25em;
  }

  .token:not(.forced) {
    color: var(--text);
  }
</style>
