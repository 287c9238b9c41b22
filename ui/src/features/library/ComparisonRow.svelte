<script lang="ts">
  import type { Comparison } from '../../api/types';
  import Icon from '../../kit/parts/Icon.svelte';
  import { getOverview, getProblems } from '../../kit/state/context';
  import { clipped, count, dateAndTime, titleOf } from '../../kit/text/format';
  import { getDiffs, getNavigator } from '../../run/state/context';
  import { describeModels, modelNames } from '../../run/story/differences';
  import { describeFork } from '../../run/story/forks';
  import { runTitles } from '../../run/story/titles';
  import { formatTitle } from '../../run/story/trace-formats';
  import { byTurn } from '../../run/story/turns';
  import Hits from './Hits.svelte';
  import LaneResults from './LaneResults.svelte';
  import RowActions from './RowActions.svelte';
  import type { Shelf } from './shelf.svelte';
  import type { Ticks } from './ticks.svelte';

  const MOST_FOLLOW_UPS = 2;

  interface Props {
    comparison: Comparison;
    /** Absent for an example, which cannot be changed. */
    shelf?: Shelf;
    /** Present while comparisons are being selected. */
    ticks?: Ticks | null;
  }

  let { comparison, shelf, ticks }: Props = $props();

  const diffs = getDiffs();
  const navigator = getNavigator();
  const { attempt } = getProblems();
  const overview = $derived(getOverview());
  const { id, title, runs, tags } = $derived(comparison);
  const turns = $derived(byTurn(runs, (run) => run));
  const [setup, ...followUps] = $derived(turns.flatMap(([run]) => run?.setup ?? []));
  const names = $derived(modelNames(runs, overview));
  const titles = $derived(runTitles(turns.at(-1) ?? [], overview.bots));
  const fork = $derived(runs.findLast(({ setup }) => setup.parent)?.setup);
  const scripted = $derived(comparison.origin === 'scripted-example');
  const hits = $derived(shelf?.hitsIn(comparison) ?? []);
  const prompt = $derived(
    clipped(setup?.prompt ?? '', 300)
      .replace(/\s+/g, ' ')
      .trim(),
  );
  // A title that was made from the prompt is its beginning, and would be said twice.
  const titleIsPrompt = $derived(
    setup?.imported ? prompt.startsWith(title.replace(/…$/, '')) : setup?.prompt === title,
  );
  const details = $derived(
    [
      setup?.imported
        ? formatTitle(setup.imported.format)
        : titleOf(setup?.scenario ?? '', overview.scenarios),
      setup?.imported?.file?.split(/[/\\]/).at(-1),
      turns.length > 1 && count(turns.length, 'turn'),
      runs.some(({ setup }) => setup.live_tools.length > 0) && 'live tools',
      scripted && 'scripted replies, no model',
      !scripted && comparison.created_at > 0 && dateAndTime(comparison.created_at),
      !scripted && describeModels(names),
    ].filter(Boolean),
  );
</script>

<li class={['line', { ticking: diffs.picked || ticks }]}>
  {#if ticks}
    <label class="choice tick">
      <input
        type="checkbox"
        aria-label="Select {title}"
        checked={ticks.has(id)}
        onchange={() => ticks.toggle(id)}
      />
    </label>
  {/if}
  <div class="about">
    <button class="title one-line" onclick={() => attempt(() => navigator.showComparison(id))}>
      {title}
    </button>
    {#if fork}
      <p class="one-line">
        <span class="tag"><Icon name="fork" /> Fork</span>
        {describeFork(fork, overview)}
      </p>
    {/if}
    {#if prompt && !titleIsPrompt}<p class="one-line">{prompt}</p>{/if}
    {#if followUps.length > MOST_FOLLOW_UPS}
      <p class="small muted">
        {count(followUps.length - MOST_FOLLOW_UPS, 'earlier follow-up')}, then
      </p>
    {/if}
    {#each followUps.slice(-MOST_FOLLOW_UPS) as { turn, prompt } (turn)}
      <p class="one-line"><span class="muted"><Icon name="follow" /></span> {prompt}</p>
    {/each}
    <p class="small muted one-line">
      {#if setup?.imported}<span role="img" aria-label="Imported"><Icon name="import" /></span>{/if}
      {details.join(' · ')}
    </p>
    {#if tags.length > 0}
      <p class="line tags">
        {#each tags as tag (tag)}<span class="tag one-line"><Icon name="tag" /> {tag}</span>{/each}
      </p>
    {/if}
  </div>

  <LaneResults {turns} {titles} />

  <div class="actions">
    {#if shelf}
      <RowActions {comparison} {titles} />
    {:else}
      <span class="tag">{scripted ? 'Scripted' : 'Recorded'}</span>
    {/if}
  </div>

  {#if shelf && hits.length > 0}<Hits {hits} {comparison} search={shelf.query.words} />{/if}
</li>

<style>
  li {
    gap: 0.5rem 1.25rem;
    padding: 0.85rem 0.75rem 0.85rem 1.1rem;
    position: relative;
  }

  li:has(.tick :checked) {
    background: var(--well);
  }

  .about {
    flex: 1 1 14rem;
    min-width: 0;
  }

  .title {
    display: block;
    font-size: 1.08rem;
    font-weight: 640;
    max-width: 100%;
  }

  /* The title's button covers the row, so a click anywhere opens it. Or else a click ticks it. */
  li:not(.ticking) .title::after,
  .tick::after {
    content: '';
    inset: 0;
    position: absolute;
  }

  .tick input {
    z-index: 1;
  }

  .title:hover {
    text-decoration: underline;
    text-underline-offset: 0.2em;
  }

  .tags {
    margin-top: 0.25rem;
  }

  .tags .tag {
    max-width: 100%;
  }

  .actions {
    display: flex;
    justify-content: end;
    margin-left: auto;
    position: relative;
    width: 12.4rem;
  }
</style>
