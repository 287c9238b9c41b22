<!-- The bot's own source, lit at the line of the current step. -->
<script lang="ts">
  import type { ScenarioOfRun } from '../../../api/types';
  import { reveal } from '../../../kit/parts/reveal';
  import { getOverview } from '../../../kit/state/context';
  import SnapshotLink from '../../files/SnapshotLink.svelte';
  import { getCursor } from '../../state/context';
  import type { Lane } from '../../state/lane.svelte';
  import { authorOf } from '../../story/moments';
  import ViewPanel from '../ViewPanel.svelte';
  import { linesAt } from './locate';
  import { piecesOf } from './pieces';

  const LINES_AROUND = 9;

  let { lane, scenario }: { lane: Lane; scenario: ScenarioOfRun | null } = $props();
  const cursor = getCursor();
  const position = $derived(cursor.positionIn(cursor.lane));
  let scroller = $state<HTMLElement>();

  const moment = $derived(lane.moments[position]);
  const { bots } = $derived(getOverview());
  const sourceOf = (name?: string) => bots.find(({ id }) => id === name)?.source;
  const source = $derived(sourceOf(lane.run.setup.bot));
  const callers = $derived(source ? linesAt(lane.moments, position, lane.run, source) : []);
  // The innermost line is shown, until the user looks at one that called it.
  let shown = $derived(callers.at(-1));
  const bot = $derived(shown?.bot);
  const lines = $derived(sourceOf(bot)?.text.trimEnd().split(/\r?\n/) ?? []);

  function keepInView(line: HTMLElement) {
    const list = scroller;
    if (!list || !bot) return;
    const observer = new ResizeObserver(() =>
      reveal(line, list, { context: LINES_AROUND * line.offsetHeight }),
    );
    observer.observe(list);
    return () => observer.disconnect();
  }
</script>

<ViewPanel label="Source">
  {#snippet caption()}
    <nav class="line" aria-label="Line of this step">
      {#each callers as line, depth (depth)}
        {#if depth > 0}<span class="muted">›</span>{/if}
        <button class="muted" aria-pressed={line === shown} onclick={() => (shown = line)}>
          <code>bots/{line.bot}.rs:{line.number}</code>
        </button>
      {/each}
    </nav>
    <div class="line">
      <p class="muted">The host’s own code, in Rust</p>
      {#if scenario && lane.run.setup.snapshot}<SnapshotLink
          {scenario}
          label="The scenario’s files"
        />{/if}
    </div>
  {/snippet}
  {#if shown && moment}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
    <ol class="rows scrolling" tabindex="0" aria-label="Lines" data-scrolls bind:this={scroller}>
      {#each lines as line, index (index)}
        {const lit = $derived(index + 1 === shown.number)}
        <li
          aria-current={lit ? 'step' : undefined}
          data-author={lit ? authorOf(moment) : undefined}
          {@attach lit && keepInView}
        >
          <span class="number tabular muted" aria-hidden="true">{index + 1}</span>
          <code style:--indent={line.length - line.trimStart().length}>
            {#each piecesOf(line.trimStart()) as { text, kind }, at (at)}<span class={kind}>
                {text}
              </span>{/each}
          </code>
        </li>
      {/each}
    </ol>
  {:else}
    <p class="absent muted">
      This version of Passlight has no source for a bot called “{lane.run.setup.bot}”. The other
      views still show its run.
    </p>
  {/if}
</ViewPanel>

<style>
  [aria-pressed='true'] {
    color: var(--text);
    font-weight: 650;
  }

  button code {
    font-size: 1em;
  }

  ol {
    flex: 1;
    font-size: 0.86rem;
    line-height: 1.55;
    padding: 0.5rem 0;
  }

  li {
    display: flex;
    padding-right: 0.5rem;
  }

  [aria-current] {
    background: var(--author-bar), var(--tint);
  }

  .number {
    flex: none;
    margin-right: 0.9rem;
    text-align: right;
    width: 1.9rem;
  }

  [aria-current] .number {
    color: var(--author);
    font-weight: 750;
  }

  /* A line that is too long hangs under its own beginning. */
  li code {
    font-size: 1em;
    padding-left: min(calc((var(--indent) + 4) * 1ch), 45%);
    text-indent: -4ch;
  }

  .keyword {
    font-weight: 750;
  }

  .comment {
    color: var(--muted);
  }

  .absent {
    padding: 0.9rem;
  }
</style>
