<!-- What came of each file of an import. -->
<script lang="ts">
  import type { ImportedFile } from '../../api/types';
  import Icon from '../../kit/parts/Icon.svelte';
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import Row from '../../kit/parts/Row.svelte';
  import { count } from '../../kit/text/format';
  import { formatTitle } from '../../run/story/trace-formats';
  import { describeTally, runsIn, worstFirst } from './report';

  const PAGE = 100;

  let { files, onopen }: { files: ImportedFile[]; onopen: (comparison: string) => void } = $props();
  let shown = $state(PAGE);
  const sorted = $derived(worstFirst(files));
</script>

{#if files.length > 0}
  <!-- It takes the first focus. A button further down would scroll the refusals out of view. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div class="panel" tabindex="0" role="group" aria-label="Report">
    <ul class="rows divided" aria-label="Files">
      {#each sorted.slice(0, shown) as file, index (index)}
        {const { comparison, format, error } = $derived(file)}
        {const runs = $derived(runsIn(file))}
        <Row title={file.name}>
          {#if runs > 0 || !error}
            <p class="small muted">
              {format ? `${formatTitle(format)} · ` : ''}{describeTally(file)}
            </p>
          {/if}
          {#if error}<ProblemNote problem={error} />{/if}
          {#each file.warnings as warning, place (place)}
            <p class="small"><Icon name="warning" /> {warning}</p>
          {/each}
          {#snippet actions()}
            {#if comparison}
              <button type="button" class="button slim" onclick={() => onopen(comparison)}>
                {runs > 1 ? 'Open the first' : 'Open'}
              </button>
            {:else if error}
              <span class="tag solid">Not imported</span>
            {/if}
          {/snippet}
        </Row>
      {/each}
    </ul>
    {#if files.length > shown}
      <button type="button" class="link" onclick={() => (shown += PAGE)}>
        Show more of the other {count(files.length - shown, 'file')}
      </button>
    {/if}
  </div>
{/if}

<style>
  .panel {
    max-height: 52vh;
    overflow-y: auto;
  }

  .link {
    margin: 0.25rem 1.1rem 0.9rem;
  }
</style>
