<script lang="ts">
  import type { ImportProgress } from '../../api/types';
  import ProgressBar from '../../kit/parts/ProgressBar.svelte';
  import { getProblems } from '../../kit/state/context';
  import { number } from '../../kit/text/format';
  import { getImporter } from './importer.svelte';
  import { describeProgress, shareDone } from './report';

  let { progress }: { progress: ImportProgress } = $props();
  const importer = getImporter();
  const { attempt } = getProblems();
</script>

<div class="stack">
  <p class="one-line">{progress.name}</p>
  <ProgressBar label="Importing" share={shareDone(progress)} />
  <div class="line">
    <p class="small muted">
      {#if progress.files > 1}File {number(progress.file)} of {number(progress.files)} ·{/if}
      {describeProgress(progress)}
    </p>
    <button type="button" class="button slim" onclick={() => attempt(() => importer.cancel())}>
      {importer.cancelling ? 'Cancelling…' : 'Cancel the import'}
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
