<!-- A local model on its way to being ready. -->
<script lang="ts">
  import type { Preparation } from '../../api/types';
  import ProgressBar from '../../kit/parts/ProgressBar.svelte';
  import { bytes } from '../../kit/text/format';

  const WORDS: Record<Preparation['doing'], [verb: string, detail: string]> = {
    waiting: ['Waiting for', 'It is already being fetched.'],
    downloading: ['Downloading', 'If you cancel, it resumes next time.'],
    checking: ['Checking', 'It must match its known fingerprint.'],
    converting: ['Converting', 'This happens only once.'],
    loading: ['Loading', 'It runs on this computer.'],
  };

  let { name, preparation }: { name: string; preparation: Preparation } = $props();

  const [verb, detail] = $derived(WORDS[preparation.doing]);
  // A download does not know its size at first.
  const amount = $derived('total' in preparation && preparation.total > 0 ? preparation : null);
</script>

<div class="stack">
  <p>
    <strong role="status">{verb} {name}</strong>
    <span class="muted">{detail}</span>
    {#if amount}
      <span class="tabular at-end">{bytes(amount.done)} of {bytes(amount.total)}</span>
    {/if}
  </p>
  <ProgressBar label="{verb} {name}" share={amount ? amount.done / amount.total : undefined} />
</div>

<style>
  p {
    column-gap: 0.6rem;
    display: flex;
    flex-wrap: wrap;
  }
</style>
