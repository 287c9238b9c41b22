<script lang="ts">
  import { parseJson } from '../../text/json';
  import LongText from '../../values/LongText.svelte';

  let { sent }: { sent: string } = $props();

  const body = $derived(parseJson(sent));
  let exact = $state(false);
</script>

<p class="small muted">
  {#if body === undefined}
    The one flat text that the model read and continued.
  {:else}
    The body that the host sent to the server{exact ? '' : ', indented'}.
    <button class="link" onclick={() => (exact = !exact)}>
      {exact ? 'Indent it' : 'Show it as sent'}
    </button>
  {/if}
</p>
<LongText text={body === undefined || exact ? sent : JSON.stringify(body, null, 2)} code />
