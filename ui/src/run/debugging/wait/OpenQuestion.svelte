<script lang="ts">
  import { untrack } from 'svelte';
  import { keepForm } from '../../../kit/state/drafts.svelte';
  import WaitingRow from './WaitingRow.svelte';

  interface Props {
    /** Its run and step, under which what is typed is kept. */
    id: string;
    title: string;
    question: string;
    /** `null` ends the run. */
    reply: (text: string | null) => Promise<void>;
  }

  let { id, title, question, reply }: Props = $props();
  const { form } = untrack(() => keepForm(`answer ${id}`, { answer: '' }));
  let sending = $state(false);

  async function send(text: string | null) {
    sending = true;
    await reply(text);
    sending = false;
  }
</script>

<WaitingRow icon="speech" heading="{title} asks you" onsubmit={() => send(form.answer.trim())}>
  <span class="verbatim">{question}</span>
  {#snippet controls()}
    <input
      class="field"
      aria-label="Your answer"
      placeholder="Your answer"
      autocomplete="off"
      bind:value={form.answer}
    />
    <button class="button primary" disabled={sending || !form.answer.trim()}>Send</button>
    <button type="button" class="button" disabled={sending} onclick={() => send(null)}>
      End this run
    </button>
  {/snippet}
</WaitingRow>
