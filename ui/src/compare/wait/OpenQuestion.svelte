<script lang="ts">
  import WaitingRow from './WaitingRow.svelte';

  interface Props {
    title: string;
    question: string;
    answerable: boolean;
    /** `null` ends the run. */
    reply: (text: string | null) => Promise<void>;
  }

  let { title, question, answerable, reply }: Props = $props();
  let answer = $state('');
  let sending = $state(false);

  async function send(text: string | null) {
    sending = true;
    await reply(text);
    sending = false;
  }
</script>

<WaitingRow
  icon="speech"
  heading="{title} asks you"
  {answerable}
  onsubmit={() => send(answer.trim())}
>
  <span class="verbatim">{question}</span>
  {#snippet controls()}
    <input
      class="field"
      aria-label="Your answer"
      placeholder="Your answer"
      autocomplete="off"
      bind:value={answer}
    />
    <button class="button primary" disabled={sending || !answer.trim()}>Send</button>
    <button type="button" class="button" disabled={sending} onclick={() => send(null)}>
      End this run
    </button>
  {/snippet}
</WaitingRow>
