<!-- What was asked in each turn. Choosing one shows that turn in every lane. -->
<script lang="ts">
  import type { ScenarioInfo, Setup } from '../../../api/types';
  import { getNavigator, getViewer } from '../../../run/state/context';

  let { asked, surprises }: { asked: Setup[]; surprises: ScenarioInfo['surprises'] } = $props();

  const navigator = getNavigator();
  const viewer = getViewer();
  let list: HTMLElement;

  $effect(() => list.children[viewer.turn]?.scrollIntoView({ block: 'nearest' }));
</script>

<ol class="rows stack" aria-label="Turns" bind:this={list}>
  {#each asked as { prompt }, turn (turn)}
    {const isSurprise = $derived(surprises.some((surprise) => surprise.prompt === prompt))}
    <li>
      <button
        class="tinted"
        data-author="you"
        aria-current={turn === viewer.turn}
        onclick={() => navigator.showTurn(turn)}
      >
        <b class="small heavy">{isSurprise ? 'Your surprise' : 'You'} · turn {turn + 1}</b>
        <span class="verbatim">{prompt}</span>
      </button>
    </li>
  {/each}
</ol>

<style>
  button {
    background-color: var(--surface);
    border: 1px solid var(--line);
    color: var(--muted);
    display: grid;
    padding: 0.4rem 0.6rem 0.5rem 0.8rem;
    text-align: left;
    width: 100%;
  }

  button:hover {
    border-color: var(--line-strong);
  }

  b {
    color: var(--author);
  }

  button[aria-current='true'] {
    border-color: var(--author);
    box-shadow: inset 0 0 0 1px var(--author);
    color: var(--text);
  }

  /* A pasted receipt is long, so only the chosen turn is shown whole. */
  [aria-current='false'] span {
    -webkit-box-orient: vertical;
    display: -webkit-box;
    -webkit-line-clamp: 4;
    line-clamp: 4;
    overflow: hidden;
  }
</style>
