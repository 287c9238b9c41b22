<!-- One lane in one turn: its reply, and its result as it stands at the cursor. -->
<script lang="ts">
  import { abilitiesOf } from '../../../api/abilities';
  import { getOverview } from '../../../kit/state/context';
  import { count } from '../../../kit/text/format';
  import { describeChanges } from '../../../run/result/changes';
  import ResultSheet from '../../../run/result/ResultSheet.svelte';
  import { stateAt } from '../../../run/result/state-at';
  import { getAhead } from '../../../run/state/ahead';
  import { getCursor, getViewer } from '../../../run/state/context';
  import type { Lane } from '../../../run/state/lane.svelte';
  import { ownValues } from '../../../run/story/differences';
  import { standingOf } from '../../../run/story/verdict';
  import CardProgress from './CardProgress.svelte';
  import CardReply from './CardReply.svelte';
  import CardVerdict from './CardVerdict.svelte';
  import { stepsIdOf, type Session } from './session.svelte';

  interface Props {
    session: Session;
    lane: Lane;
    index: number;
    title: string;
  }

  let { session, lane, index, title }: Props = $props();

  const ahead = getAhead();
  const cursor = getCursor();
  const viewer = getViewer();
  const overview = $derived(getOverview());

  const { run, moments } = $derived(lane);
  const position = $derived(cursor.positionIn(index));
  const moment = $derived(moments[position]);
  const hasEnded = $derived(moment?.kind === 'end');
  const before = $derived(run.setup.state?.sheet ?? null);
  const sheet = $derived(stateAt(run, moments, position)?.sheet ?? null);
  const tagline = $derived(overview.bots.find(({ id }) => id === run.setup.bot)?.tagline);
  const own = $derived(
    ownValues(run.setup, viewer.differences, overview, session.scenario?.stop_rule),
  );
</script>

<section class="panel downward" aria-label={title}>
  <header>
    <div class="across apart">
      <h2 class="one-line">{title}</h2>
      <p class="small muted" role="status">
        <span class="unseen">{title}:</span>
        {lane.running ? standingOf(run).label : describeChanges(before, sheet)}
      </p>
    </div>
    <p class="tagline small muted">{tagline}</p>
    {#if own.length > 0}<p class="small semibold">{own.join(', ')}</p>{/if}
  </header>

  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <div
    class="body stack scrolling"
    role="group"
    aria-label="Reply and result"
    tabindex="0"
    data-scrolls
  >
    {#if moment?.kind === 'end'}
      <CardReply {lane} {moment} hasResult={sheet !== null} />
    {:else if moment}
      <CardProgress {lane} {moment} />
    {/if}
    {#if sheet}
      <ResultSheet {sheet} {before} onfollow={(row) => session.showStepOf(row, lane)} />
    {:else}
      <p class="nothing small muted">
        {abilitiesOf(run.setup.bot).has_tools
          ? 'No result yet.'
          : 'No result. This design has no tools.'}
      </p>
    {/if}
  </div>

  <footer class="stack small">
    {#if hasEnded}<CardVerdict {run} />{/if}
    <div class="line apart">
      <span class="muted">
        {#if hasEnded || !ahead.isHidden}{count(run.totals.model_calls, 'model call')}{/if}
      </span>
      <button id={stepsIdOf(index)} class="link" onclick={() => session.showSteps(index)}>
        See the steps
      </button>
    </div>
  </footer>
</section>

<style>
  section {
    min-width: 0;
  }

  header {
    padding: 0.8rem 1rem 0.5rem;
  }

  h2 {
    font-size: 1.25rem;
  }

  [role='status'] {
    flex: none;
    padding-left: 0.5rem;
  }

  .body {
    flex: 1;
    min-height: 0;
    padding: 0 0.5rem 0.6rem;
    position: relative;
  }

  .nothing {
    margin-inline: 0.5rem;
    padding: 1.5rem 1rem;
  }

  footer {
    border-top: 1px solid var(--line);
    gap: 0.3rem;
    margin-inline: 1rem;
    padding-block: 0.55rem 0.65rem;
  }

  .link {
    color: var(--text);
  }

  /* In a narrow card it would take two lines, and the results need the room more. */
  @media (width < 1150px) {
    .tagline {
      display: none;
    }
  }
</style>
