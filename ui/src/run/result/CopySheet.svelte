<script lang="ts">
  import { CLIPBOARD_REFUSED, copyText } from '../../kit/parts/clipboard';
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';

  const REFUSED = {
    cause: CLIPBOARD_REFUSED,
    remedy: 'Select the text below, and copy it yourself.',
  };

  let { text }: { text: string } = $props();
  let copied = $state<boolean>();
</script>

<p class="line">
  <button class="link" onclick={async () => (copied = await copyText(text))}>Copy as text</button>
  <span class="small muted" role="status">{copied ? 'Copied.' : ''}</span>
</p>
{#if copied === false}
  <div role="alert"><ProblemNote problem={REFUSED} /></div>
  <pre>{text}</pre>
{/if}
