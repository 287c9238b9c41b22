<!-- Two versions of a file side by side, to keep one. -->
<script lang="ts">
  import Dialog from '../../../kit/parts/Dialog.svelte';
  import { aroundChanges, diffLines } from '../../../kit/text/diff';
  import type { Draft } from '../draft/draft.svelte';
  import type { DraftFile } from '../draft/file.svelte';

  const SIDES = [
    { choice: 'keep-mine', title: 'Mine, from the Workshop', lacks: 'added' },
    { choice: 'keep-theirs', title: 'The one on disk', lacks: 'removed' },
  ] as const;

  let { draft, file, onclose }: { draft: Draft; file: DraftFile; onclose: () => void } = $props();
  let chosen = $state<(typeof SIDES)[number]['choice']>('keep-mine');

  const lines = $derived(aroundChanges(diffLines(file.text, file.conflict ?? file.text), 3));
</script>

<Dialog
  title="Two versions of {file.name}"
  subtitle="The one that you do not keep goes into a backup beside the file."
  action={{ label: 'Keep this one', run: () => draft.resolve(file, chosen) }}
  dismiss="Not now"
  wide
  {onclose}
>
  <div class="fields">
    {#each SIDES as { choice, title, lacks } (choice)}
      <section class="stack" aria-label={title}>
        <label class="choice">
          <input type="radio" name="version" value={choice} bind:group={chosen} /><b class="bold">
            {title}
          </b>
        </label>
        <div class="text">
          {#each lines.filter(({ kind }) => kind !== lacks) as { kind, text }, index (index)}
            <pre class={{ differs: kind !== 'same' && kind !== 'gap' }}>{kind === 'gap'
                ? '⋮'
                : text || ' '}</pre>
          {:else}
            <pre>Nothing.</pre>
          {/each}
        </div>
      </section>
    {/each}
  </div>
</Dialog>

<style>
  .text {
    border: 1px solid var(--line);
    border-radius: var(--radius);
    flex: 1;
    padding: 0.5rem 0;
  }

  section:has(:checked) .text {
    border-color: var(--text);
  }

  pre {
    color: var(--muted);
    font-size: var(--small);
    padding: 0 0.7rem;
  }

  .differs {
    background: var(--well);
    box-shadow: inset 0.2rem 0 var(--text);
    color: var(--text);
    font-weight: 620;
  }
</style>
