<script lang="ts">
  import type { PromptToken } from '../../../api/types';
  import { count, number } from '../../../kit/text/format';
  import { promptLook, quoted } from './looks';
  import TokenStrip from './TokenStrip.svelte';

  let { tokens }: { tokens: PromptToken[] } = $props();

  const controls = $derived(tokens.filter(([, , isControl]) => isControl).length);
</script>

<p class="small muted">
  The model reads {count(tokens.length, 'token')}, each as a number. The {number(controls)}
  <span class="token control">&nbsp;control tokens&nbsp;</span> mark where messages begin and end.
</p>
<TokenStrip label="Tokens of the prompt" {tokens} lookOf={promptLook}>
  {#snippet explain([id, text, isControl])}
    <code class="verbatim">{quoted(text)}</code>
    is {isControl ? 'control token' : 'token'} <b>{id}</b>
  {/snippet}
</TokenStrip>
