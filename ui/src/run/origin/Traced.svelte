<!-- Lets the numbers in a moment's text be asked where they came from. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { setScope, type Scope } from './tracer.svelte';

  let { lane, moment, onCard, children }: Scope & { children: Snippet } = $props();

  setScope(() => ({ lane, moment, onCard }));
  // Under every call of a long loop, it would be clutter.
  const hasKey = $derived(
    !onCard || (moment.kind === 'model' && moment.step.reply?.tool_calls.length === 0),
  );
</script>

<div class="traced">
  {@render children()}
  {#if hasKey}
    <p class="key muted">
      <span class="figure" data-unmatched>Dotted</span>: not from the prompt or a tool
    </p>{/if}
</div>

<style>
  .traced {
    display: contents;
  }

  .key {
    display: none;
    font-size: 0.78rem;
    margin-top: 0.2rem;
  }

  .traced:has(:global([data-unmatched][title])) .key {
    display: block;
  }

  .key span {
    cursor: inherit;
  }
</style>
