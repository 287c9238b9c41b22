<script lang="ts">
  import type { Origin } from '../../api/types';
  import { getOverview } from '../../kit/state/context';
  import { clipped, dateAndTime } from '../../kit/text/format';
  import { isFree } from '../../kit/text/money';
  import LaneScore from '../../run/lane/LaneScore.svelte';
  import { getVerdicts } from '../../run/state/context';
  import { describeModels, modelNames } from '../../run/story/differences';
  import { describeFork } from '../../run/story/forks';
  import { describeImport } from '../../run/story/imported';
  import { isExample } from '../../run/story/judging';
  import { runTitles } from '../../run/story/titles';
  import type { Side } from './sides';

  const LONGEST_PROMPT = 500;
  const EXAMPLES: Partial<Record<Origin, string>> = {
    'recorded-example': 'recorded example',
    'scripted-example': 'scripted example',
  };

  let { side, onopen }: { side: Side; onopen: () => void } = $props();

  const verdicts = getVerdicts();
  const overview = $derived(getOverview());
  const { letter, comparison } = $derived(side);
  const { run } = $derived(side.lane);
  const prompt = $derived(clipped(run.setup.prompt, LONGEST_PROMPT));
  const lanes = $derived(comparison.runs.filter(({ setup }) => setup.turn === run.setup.turn));
  const title = $derived(
    runTitles(lanes, overview.bots)[lanes.findIndex(({ id }) => id === run.id)],
  );
  const details = $derived([
    describeFork(run.setup, overview),
    run.setup.turn > 0 && `turn ${run.setup.turn + 1}`,
    comparison.origin !== 'scripted-example' && describeModels(modelNames([run], overview)),
    run.setup.imported && `imported from ${describeImport(run.setup.imported)}`,
    EXAMPLES[comparison.origin] ?? dateAndTime(comparison.created_at),
  ]);
</script>

<section class="panel" aria-label="Run {letter}">
  <header>
    <div class="line">
      <span class="tag solid">{letter}</span>
      <h2>{title}</h2>
      <button class="link at-end" onclick={onopen}>Open run {letter}</button>
    </div>
    <p class="one-line" title={prompt}>{prompt}</p>
    <p class="small muted">{details.filter(Boolean).join(' · ')}</p>
  </header>
  <LaneScore
    lane={side.lane}
    verdicts={isExample(comparison.origin) ? null : verdicts}
    showsCost={!isFree(run.setup.price)}
    later={false}
    crowded={false}
  />
</section>

<style>
  section {
    display: grid;
    grid-row: span 2;
    grid-template: subgrid / minmax(0, 1fr);
    row-gap: 0;
  }

  header {
    padding: 0.65rem 0.9rem;
  }
</style>
