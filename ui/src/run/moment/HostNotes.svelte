<!-- What the host did about a step: a retry, a fallback, a warning, or what a tool printed. -->
<script lang="ts">
  import { clipped, count } from '../../kit/text/format';

  const MOST_ON_A_CARD = 3;
  const LONGEST_ON_A_CARD = 400;

  let { notes, brief }: { notes: string[]; brief: boolean } = $props();

  // The first note is kept in view, since a fallback comes before any number of retries.
  const hidden = $derived(brief ? Math.max(0, notes.length - MOST_ON_A_CARD) : 0);
  const shown = $derived(notes.toSpliced(1, hidden));
</script>

{#each shown as note, index (index)}
  <p class={['small', { verbatim: !brief }]} data-author="host">
    <b>Host:</b>
    {brief ? clipped(note, LONGEST_ON_A_CARD) : note}
  </p>
{/each}
{#if hidden > 0}<p class="small muted">{count(hidden, 'more note')} in the inspector</p>{/if}

<style>
  [data-author] {
    background: var(--tint);
    border-radius: 0.3rem;
    margin: 0.15rem 0;
    padding: 0.2rem 0.45rem;
  }

  b {
    color: var(--author);
    font-weight: 650;
  }
</style>
