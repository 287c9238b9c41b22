<!-- The box for the next turn. It takes several lines, since a receipt may be pasted into it. -->
<script lang="ts">
  import Icon from '../../../kit/parts/Icon.svelte';
  import { isSendKey } from '../../../kit/parts/shortcuts';
  import { getProblems } from '../../../kit/state/context';
  import { getViewer } from '../../../run/state/context';
  import type { FollowUpForm } from '../../../run/state/follow-up.svelte';

  interface Props {
    form: FollowUpForm;
    placeholder: string;
    /** What to know before sending. */
    note: string;
    onsend: () => Promise<void>;
  }

  let { form, placeholder, note, onsend }: Props = $props();

  const problems = getProblems();
  const viewer = getViewer();
  let box: HTMLTextAreaElement;
  const canSend = $derived(form.text.trim() !== '' && !viewer.running);

  export function focus() {
    box.focus();
  }

  function sendOnEnter(event: KeyboardEvent) {
    // Hands the arrow keys over to the timeline.
    if (event.key === 'Escape') box.blur();
    if (!isSendKey(event)) return;
    event.preventDefault();
    if (canSend) void onsend();
  }

  function sendOrCancel(event: MouseEvent) {
    // The second click of a double click would cancel what the first had started.
    if (event.detail > 1) return;
    void (viewer.cancellable ? problems.attempt(() => viewer.cancel()) : onsend());
  }
</script>

{#if note}<p id="message-note" class="small muted">{note}</p>{/if}
<div class="growing">
  <div class="field" aria-hidden="true" data-text={form.text}></div>
  <textarea
    class="field"
    aria-label="Message"
    aria-describedby={note ? 'message-note' : undefined}
    title="Enter sends. Shift+Enter begins a new line."
    {placeholder}
    bind:this={box}
    bind:value={() => form.text, (text) => (form.text = text)}
    onkeydown={sendOnEnter}></textarea>
</div>
<button
  class={['button', { primary: !viewer.cancellable }]}
  aria-describedby="download-size"
  disabled={!canSend && !viewer.cancellable}
  onclick={sendOrCancel}
>
  {#if viewer.cancellable}<Icon name="stop" />Cancel{:else}Send to all{/if}
</button>

<style>
  [data-text] {
    max-height: 32vh;
    min-height: 5.1rem;
  }
</style>
