<!-- A lane's question. It stands above the lanes, so it is seen wherever the cursor is. -->
<script lang="ts">
  import Icon from '../../parts/Icon.svelte';

  interface Props {
    title: string;
    question: string;
    /** Only the process that runs a lane can answer it. */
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

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void send(answer.trim());
  }
</script>

<form class="line" data-author="you" aria-label="{title} asks you" onsubmit={submit}>
  <p role="status">
    <b><Icon name="speech" /> {title} asks you:</b> <span class="verbatim">{question}</span>
  </p>
  {#if answerable}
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
  {:else}
    <span class="small muted">Answer it in the Passlight process that runs it.</span>
  {/if}
</form>

<style>
  form {
    background: var(--author-bar), var(--tint);
    border: 1.5px solid var(--author);
    border-radius: var(--radius);
    padding: 0.4rem 0.5rem 0.4rem 0.9rem;
  }

  p {
    flex: 1 1 18rem;
    max-height: 5.6em;
    overflow-y: auto;
  }

  b {
    font-weight: 650;
  }

  input {
    flex: 1 1 12rem;
    min-width: 0;
  }
</style>
