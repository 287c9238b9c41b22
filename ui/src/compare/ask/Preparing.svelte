<script lang="ts">
  import type { Preparation } from '../../api/types';
  import ProgressBar from '../../parts/ProgressBar.svelte';
  import { bytes } from '../../text/format';

  const WORDS: Record<Preparation['doing'], [title: string, detail: string]> = {
    waiting: ['Waiting for the model', 'Another Passlight process is fetching it.'],
    downloading: ['Downloading the model', 'If you cancel, it resumes next time.'],
    checking: ['Checking the download', 'It must match its known fingerprint.'],
    converting: ['Converting the model', 'This happens only once.'],
    loading: ['Loading the model', 'It runs on this computer.'],
  };

  let { preparation }: { preparation: Preparation } = $props();

  const [title, detail] = $derived(WORDS[preparation.doing]);
  const share = $derived('total' in preparation ? preparation.done / preparation.total : undefined);
</script>

<div class="panel stack">
  <p>
    <strong role="status">{title}</strong>
    <span class="muted">{detail}</span>
    {#if 'total' in preparation}
      <span class="amount">{bytes(preparation.done)} of {bytes(preparation.total)}</span>
    {/if}
  </p>
  <ProgressBar label={title} {share} />
</div>

<style>
  div {
    padding: 0.7rem 1rem 0.9rem;
  }

  p {
    column-gap: 0.6rem;
    display: flex;
    flex-wrap: wrap;
  }

  .amount {
    font-variant-numeric: tabular-nums;
    margin-left: auto;
  }
</style>
