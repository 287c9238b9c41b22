<!-- A unified diff, as written. Colour is kept for authors, so it is told by signs and weight. -->
<script lang="ts">
  import { clipped, count } from '../text/format';
  import type { PatchLine } from '../text/patch';

  const LINES_ON_A_CARD = 6;
  const LONGEST_ON_A_CARD = 300;
  const TELLING: PatchLine['kind'][] = ['file', 'added', 'removed'];

  let { lines, brief }: { lines: PatchLine[]; brief: boolean } = $props();
  let unfolded = $state(200);

  const telling = $derived(lines.filter(({ kind }) => TELLING.includes(kind)));
  const shown = $derived(
    brief
      ? (telling.length > 0 ? telling : lines).slice(0, LINES_ON_A_CARD)
      : lines.slice(0, unfolded),
  );
</script>

<figure class={['small', { brief }]} aria-label="Patch">
  {#each shown as { kind, text }, index (index)}
    {const line = $derived(brief ? clipped(text, LONGEST_ON_A_CARD) : text || ' ')}
    {const sign = $derived(kind === 'removed' ? '-' : '')}
    <svelte:element
      this={kind === 'added' ? 'ins' : kind === 'removed' ? 'del' : 'div'}
      class="row {kind}"
    >
      <code>{sign}<span>{line.slice(sign.length)}</span></code>
    </svelte:element>
  {/each}
  {#if lines.length > shown.length}
    {const more = $derived(count(lines.length - shown.length, 'more line'))}
    <p class="muted">
      {#if brief}{more}{:else}
        <button type="button" class="link" onclick={() => (unfolded *= 4)}>{more}</button>
      {/if}
    </p>
  {/if}
</figure>

<style>
  figure {
    background: var(--surface);
    border-radius: 0.3rem;
    margin: 0.15rem 0;
    padding: 0.15rem 0;
  }

  p {
    padding: 0 0.4rem;
  }

  /* A line that wraps leaves the column of signs clear. */
  .row {
    color: var(--muted);
    display: block;
    padding: 0 0.4rem 0 calc(0.4rem + 2ch);
    text-decoration: none;
    text-indent: -2ch;
  }

  code {
    white-space: pre-wrap;
  }

  .brief .row {
    overflow: hidden;
    text-overflow: ellipsis;
  }

  .brief code {
    white-space: pre;
  }

  .file,
  .added {
    color: var(--text);
    font-weight: 620;
  }

  .added {
    background: var(--well);
  }

  /* A line through the minus would hide it. */
  .removed span {
    text-decoration: line-through var(--line-strong);
  }
</style>
