<!-- Tells the audience that what follows is not the live run that they saw begin. -->
<script lang="ts">
  import type { Comparison } from '../../api/types';
  import { clipped, dateAndTime } from '../../kit/text/format';

  const LONGEST_PROMPT = 160;

  interface Props {
    comparison: Omit<Comparison, 'runs'>;
    /** The live run's prompt, if the recording has another. */
    otherPrompt: string | null;
  }

  let { comparison, otherPrompt }: Props = $props();

  const what = $derived.by(() => {
    if (comparison.origin === 'user')
      return `a rehearsal from ${dateAndTime(comparison.created_at)}`;
    return comparison.origin === 'scripted-example'
      ? 'a scripted example, in which no model ran'
      : 'an example that was recorded earlier';
  });
</script>

<p role="status">
  <strong>Recording, not live.</strong>
  This is {what}.
  {#if otherPrompt !== null}
    <strong>Its prompt differs.</strong> The live one was “{clipped(otherPrompt, LONGEST_PROMPT)}”
  {/if}
</p>

<style>
  p {
    background: var(--text);
    color: var(--surface);
    padding: 0.35rem 1rem;
  }
</style>
