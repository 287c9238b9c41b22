<script lang="ts">
  import { CLIPBOARD_REFUSED, copyText } from '../../../kit/parts/clipboard';
  import ProblemNote from '../../../kit/parts/ProblemNote.svelte';
  import LongText from '../../../kit/values/LongText.svelte';

  const REFUSED = {
    cause: CLIPBOARD_REFUSED,
    remedy: 'Select the command below, and copy it yourself.',
  };

  /** `variable` stands for the key, if one was sent. */
  let { curl, variable }: { curl: string; variable?: string } = $props();
  let copied = $state<boolean>();
</script>

<p class="line">
  <button class="button slim" onclick={async () => (copied = await copyText(curl))}>
    Copy as curl
  </button>
  <span class="small muted" role="status">
    {#if copied}Copied.{#if variable}&nbsp;Set <code>{variable}</code> before you run it.{/if}{/if}
  </span>
</p>
{#if copied === false}
  <div role="alert"><ProblemNote problem={REFUSED} /></div>
  <LongText text={curl} code />
{/if}
