<!-- How each lane of a comparison ended, with tick boxes while runs are picked for a diff. -->
<script lang="ts">
  import type { Run } from '../../api/types';
  import { getOverview } from '../../kit/state/context';
  import { count } from '../../kit/text/format';
  import { modelName } from '../../run/settings/address';
  import { getDiffs } from '../../run/state/context';
  import { modelNames } from '../../run/story/differences';
  import { describeHelp } from '../../run/story/forks';
  import { describeGrades, standingOf } from '../../run/story/verdict';
  import StandingBadge from '../../run/verdict/StandingBadge.svelte';

  let { turns, titles }: { turns: Run[][]; titles: string[] } = $props();

  const diffs = getDiffs();
  const overview = $derived(getOverview());
  const hasSeveralModels = $derived(modelNames(turns.flat(), overview).length > 1);

  /** How a lane did over the whole conversation. Only turns with a verdict count. */
  function record(lane: number): string {
    const grades = turns.flatMap((runs) => runs[lane]?.outcome.verdict?.grade ?? []);
    return turns.length > 1 ? describeGrades(grades) : '';
  }

  function pick(run: Run) {
    const [first] = diffs.picked ?? [];
    if (first && first.id !== run.id) diffs.show(first.id, run.id);
    else diffs.picked = first ? [] : [run];
  }
</script>

<dl>
  {#each turns.at(-1) ?? [] as run, index (run.id)}
    {const standing = $derived(standingOf(run))}
    <div class={{ imported: run.setup.imported }}>
      {#if run.setup.imported}
        <dt class="small muted">
          {count(run.totals.model_calls, 'model call')}<br />
          {count(run.totals.tool_calls, 'tool call')}
        </dt>
        <!-- No judge reads a trace, so only trouble or a decision is worth a badge. -->
        {#if standing.kind !== 'unjudged'}<dd><StandingBadge {standing} /></dd>{/if}
      {:else}
        <dt class="small muted">{titles[index]}</dt>
        <dd><StandingBadge {standing} /></dd>
      {/if}
      {#if standing.decision}<dd class="note small muted">{standing.decision}</dd>{/if}
      {#if describeHelp(run)}<dd class="note small muted">{describeHelp(run)}</dd>{/if}
      {#if record(index)}<dd class="note small muted">{record(index)}</dd>{/if}
      {#if hasSeveralModels && run.setup.model}
        {const name = $derived(modelName(run.setup.model, overview))}
        <dd class="note small muted one-line" title={name}>{name}</dd>
      {/if}
      {#if diffs.picked}
        {#each turns.flatMap((runs) => runs[index] ?? []) as inTurn (inTurn.id)}
          {const turn = $derived(turns.length > 1 ? `Turn ${inTurn.setup.turn + 1}` : '')}
          <dd>
            <label class="choice small">
              <input
                type="checkbox"
                aria-label="Pick {titles[index]}{turn && `, ${turn.toLowerCase()}`}"
                checked={diffs.picked.some(({ id }) => id === inTurn.id)}
                onchange={() => pick(inTurn)}
              />
              {turn || 'Pick'}
            </label>
          </dd>
        {/each}
      {/if}
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    flex: 0 1 26rem;
    grid-template-columns: repeat(auto-fill, 8.6rem);
    row-gap: 0.7rem;
  }

  dl:has(> :nth-child(4)) {
    flex-basis: 34.6rem;
  }

  dl:has(.imported) {
    flex-basis: 8.6rem;
  }

  dt {
    margin-bottom: 0.15rem;
  }

  .note {
    margin: 0.15rem 0.5rem 0 0;
  }
</style>
