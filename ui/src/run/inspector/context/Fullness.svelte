<!-- How much of the model's context one call filled, and who filled it. -->
<script lang="ts">
  import type { ModelCall } from '../../../api/types';
  import { number, percent } from '../../../kit/text/format';
  import { isImportedStep } from '../../story/imported';
  import type { ModelStep } from '../../story/steps';
  import { measureStack } from './shares';
  import { BYTES_PER_TOKEN, describeSize, estimate, inputOf } from './sizes';

  /** `call` is missing while it is read from the log. */
  let { step, call }: { step: ModelStep; call?: ModelCall } = $props();

  const stack = $derived(call && measureStack(call));
  const input = $derived(inputOf(step) ?? (stack?.length ? estimate(stack.length) : null));
  const isTrace = $derived(isImportedStep(step));
  const room = $derived(step.action.context_tokens);
  const filled = $derived(input && room ? input.tokens / room : null);
</script>

<figure class="small" aria-label="Context">
  <figcaption>
    <span title={input?.estimated ? `One token for every ${BYTES_PER_TOKEN} bytes` : undefined}>
      <b class="heavy">{describeSize(input)}</b>
      {room ? `of ${number(room)} tokens` : 'tokens'}{input?.estimated ? ', estimated' : ''}
    </span>
    <span class="muted">
      {filled === null ? 'context size unknown' : `${percent(filled)} full`}
    </span>
  </figcaption>
  <!-- With no size to fill, there is no frame, and the bar shows only the shares. -->
  <div class={['bar', { framed: filled !== null }]} aria-hidden="true">
    <div style:width="{100 * Math.min(1, filled ?? 1)}%">
      {#each stack?.shares ?? [] as { author, share } (author)}
        <span data-author={author} style:flex-grow={share}></span>
      {/each}
    </div>
  </div>
  <p class="shares">
    {#each stack?.shares ?? [] as { author, share } (author)}
      <span data-author={author}>
        {author === 'you' && isTrace ? 'user' : author}
        {percent(share)}
      </span>
    {/each}
    {#if stack?.length !== 0}<span class="muted">
        {isTrace ? 'of the text in the trace' : 'estimated shares'}
      </span>{/if}
  </p>
</figure>

<style>
  figcaption {
    column-gap: 0.6rem;
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
  }

  .bar {
    border-radius: 0.25rem;
    margin: 0.2rem 0;
    overflow: hidden;
  }

  .bar div {
    display: flex;
    height: 0.3rem;
    min-width: 3px;
  }

  .framed {
    background: var(--well);
    border: 1px solid var(--line-strong);
  }

  .framed div {
    height: 0.65rem;
  }

  .bar span {
    background: var(--author);
  }

  .shares {
    column-gap: 0.55rem;
    display: flex;
    flex-wrap: wrap;
    font-size: 0.76rem;
  }

  .shares [data-author] {
    color: var(--author);
    font-weight: 620;
  }
</style>
