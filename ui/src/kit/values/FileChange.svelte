<!-- Colour is kept for authors, so a diff is told by its signs and its weight. -->
<script lang="ts">
  import type { Change } from '../../api/types';
  import { aroundChanges, diffLines } from '../text/diff';
  import { count } from '../text/format';
  import Name from './Name.svelte';

  const SIGNS = { same: '', removed: '−', added: '+', gap: '⋮' };

  let { change, brief }: { change: Change; brief: boolean } = $props();

  const { path, before, after } = $derived(change);
  const all = $derived(diffLines(before ?? '', after ?? ''));
  const tally = (kind: string) => all.filter((line) => line.kind === kind).length;
  const what = $derived.by(() => {
    if (after === null) return 'deleted';
    if (before === null) return 'new file';
    const [added, removed] = [tally('added'), tally('removed')];
    return added + removed === 0 ? 'no line changed' : `+${added} −${removed}`;
  });
  // On a card, that a file is gone says enough.
  const lines = $derived(brief && after === null ? [] : aroundChanges(all, brief ? 0 : 2));
  let unfolded = $state(200);
  const most = $derived(brief ? 6 : unfolded);
</script>

<figure aria-label="Change to {path}">
  <figcaption><code><Name name={path} /></code> <span class="muted">{what}</span></figcaption>
  {#each lines.slice(0, most) as { kind, text }, index (index)}
    <div class={kind}>
      <span class="sign">{SIGNS[kind]}</span>
      <code class="verbatim">{text}</code>
    </div>
  {/each}
  {#if lines.length > most}
    {const more = $derived(count(lines.length - most, 'more line'))}
    <p class="muted">
      {#if brief}{more}{:else}
        <button class="link" onclick={() => (unfolded *= 4)}>{more}</button>
      {/if}
    </p>
  {/if}
</figure>

<style>
  figure {
    background: var(--surface);
    border-radius: 0.3rem;
    font-size: var(--small);
    margin: 0.15rem 0;
    padding: 0.15rem 0;
  }

  figure > * {
    padding: 0 0.4rem;
  }

  figcaption {
    align-items: baseline;
    display: flex;
    gap: 0.5rem;
    justify-content: space-between;
  }

  figcaption code {
    font-weight: 650;
  }

  span {
    flex: none;
  }

  div {
    align-items: baseline;
    color: var(--muted);
    display: flex;
  }

  .sign {
    font-weight: 700;
    width: 1.1em;
  }

  .removed code {
    text-decoration: line-through;
    text-decoration-color: var(--line-strong);
  }

  .added {
    background: var(--well);
    color: var(--text);
    font-weight: 620;
  }
</style>
