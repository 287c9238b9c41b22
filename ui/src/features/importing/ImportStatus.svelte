<script lang="ts">
  import type { ImportProgress } from '../../api/types';
  import ProgressBar from '../../kit/parts/ProgressBar.svelte';
  import { number } from '../../kit/text/format';
  import { describeProgress, shareDone } from './report';

  interface Props {
    progress: ImportProgress;
    cancelling: boolean;
    oncancel: () => void;
  }

  let { progress, cancelling, oncancel }: Props = $props();
</script>

<div class="stack">
  <p class="one-line">{progress.name}</p>
  <ProgressBar label="Importing" share={shareDone(progress)} />
  <div class="line">
    <p class="small muted">
      {#if progress.files > 1}File {number(progress.file)} of {number(progress.files)} ·{/if}
      {describeProgress(progress)}
    </p>
    <button type="button" class="button slim" onclick={oncancel}>
      {cancelling ? 'Cancelling…' : 'Cancel the import'}
    </button>
  </div>
  <p class="small muted">If you close this, the import goes on.</p>
</div>

<style>
  .line {
    font-variant-numeric: tabular-nums;
    justify-content: space-between;
  }
</style>
