<!-- A lane's verdict, and what the whole run cost. -->
<script lang="ts">
  import Icon from '../../kit/parts/Icon.svelte';
  import { getHost } from '../../kit/state/context';
  import { count, duration, number, plural } from '../../kit/text/format';
  import { runCost } from '../../kit/text/money';
  import { tokensIn, tokensOut, tokensTogether, unaccounted } from '../../kit/text/totals';
  import { isYou } from '../settings/address';
  import { getAhead } from '../state/ahead';
  import { getRunner } from '../state/context';
  import type { Lane } from '../state/lane.svelte';
  import type { Verdicts } from '../state/verdicts.svelte';
  import { canResume, describeHelp } from '../story/forks';
  import { isImported } from '../story/imported';
  import { lacksFacts } from '../story/judging';
  import { isScripted } from '../story/scripted';
  import { standingOf, tellingCheck } from '../story/verdict';
  import Causes from '../verdict/Causes.svelte';
  import Decision from '../verdict/Decision.svelte';
  import StandingBadge from '../verdict/StandingBadge.svelte';

  interface Props {
    lane: Lane;
    /** `null` where no verdict can be changed. */
    verdicts: Verdicts | null;
    later: boolean;
    showsCost: boolean;
    crowded: boolean;
  }

  let { lane, verdicts, later, showsCost, crowded }: Props = $props();

  const runner = getRunner();
  const { isReadOnly } = getHost();
  const { run } = $derived(lane);

  const ahead = getAhead();
  const hidden = $derived(later && ahead.isHidden);
  const { replayed_steps } = $derived(run.totals);
  const sources = $derived(
    [replayed_steps > 0 && `${count(replayed_steps, 'step')} replayed`, describeHelp(run)].filter(
      Boolean,
    ),
  );
  const standing = $derived(standingOf(run));
  const scripted = $derived(isScripted(run.setup));
  const imported = $derived(isImported(run.setup));
  const check = $derived(run.outcome.verdict && tellingCheck(run.outcome.verdict));
  const long = $derived((check?.found?.length ?? 0) > 12);
  const notFound = $derived(
    check?.unclear ? 'Ambiguous' : run.outcome.answer ? 'Not stated' : 'No answer',
  );
  const { model_calls, tool_calls, input_tokens, working_ms, untimed } = $derived(run.totals);
  const uncovered = $derived(unaccounted(run.totals));
</script>

<footer class={['line', { crowded, imported }]}>
  {#if hidden}
    <p class="unreached small muted">The result is still hidden.</p>
  {:else}
    <div class={['verdict', { greyed: later && !imported }]}>
      <div class="headline across apart" hidden={imported && standing.kind === 'unjudged'}>
        {#if check}
          <strong class={['one-line', { none: check.found === null, long }]} title={check.found}>
            {check.found ?? notFound}
          </strong>
        {/if}
        <StandingBadge {standing} />
        {#if !isReadOnly && canResume(run)}
          <button
            class="button slim"
            aria-haspopup="dialog"
            onclick={() => (runner.forking = { run, moment: null })}
          >
            <Icon name="play" />Resume
          </button>
        {/if}
      </div>
      {#if check}<p class="small muted one-line">
          Expected <b>{check.expected}</b> · {check.label.toLowerCase()}
        </p>{:else}<p class="small muted">{standing.reason}</p>{/if}
      {#if verdicts && lacksFacts(run)}
        <button class="link" aria-haspopup="dialog" onclick={() => (verdicts.askingFor = run)}>
          Give the facts
        </button>
      {/if}
      <Decision {run} {verdicts} />
      <Causes findings={lane.findings} />
      {#if sources.length > 0}
        <div
          class="small"
          title="A replayed step counts with its calls and tokens, but takes no time and costs nothing"
        >
          {sources.join(' · ')}
        </div>
      {/if}
      {#each run.outcome.notes as note, index (index)}
        <div
          class={['small', { 'one-line muted': imported }]}
          role="note"
          title={imported ? note : null}
        >
          <Icon name="warning" />
          {note}
        </div>
      {/each}
    </div>
    <div class="totals">
      <ul class="rows apart muted" aria-label="Totals">
        <li><b>{number(model_calls)}</b> {plural(model_calls, 'model call')}</li>
        <li><b>{number(tool_calls)}</b> {plural(tool_calls, 'tool call')}</li>
        {#if scripted}
          <li title="The replies were written beforehand"><b>scripted</b> no tokens or time</li>
        {:else}
          {#if imported || (run.setup.model !== null && !(isYou(run.setup.model) && !input_tokens))}
            <li title="{tokensIn(run.totals)} in, {tokensOut(run.totals)} out">
              <b>{tokensTogether(run.totals)}</b> tokens
            </li>
          {/if}
          <li
            title={imported
              ? 'From the trace’s start to its end'
              : 'Without time spent waiting for another lane or for you'}
          >
            <b>{untimed ? 'unknown' : duration(working_ms)}</b> time{#if uncovered}, {uncovered} in no
              step{/if}
          </li>
        {/if}
        {#if imported}
          <li title="As the trace gives it"><b>{runCost(run.totals, null)}</b> cost</li>
        {/if}
      </ul>
      {#if showsCost && !scripted && !imported}<p
          class="cost small muted"
          title="From the price table. It is not a bill"
        >
          Estimated cost <b>{runCost(run.totals, run.setup.price)}</b>
        </p>{/if}
    </div>
  {/if}
</footer>

<style>
  /* In a lane that is wide enough, the totals stand beside the verdict. */
  footer {
    align-content: space-between;
    border-top: 1px solid var(--line);
    gap: 0.3rem 3rem;
    padding: 0.55rem 0.9rem 0.6rem;
  }

  footer > div {
    flex: 1 1 20rem;
    min-width: 0;
  }

  .verdict {
    min-height: 3.3rem;
  }

  /* No judge reads a trace, so its steps get the room. Its ending has the notes in full. */
  .imported {
    column-gap: 1.5rem;
  }

  .imported .verdict {
    flex-basis: 6rem;
    min-height: 0;
  }

  .imported .verdict:has(:global([role='group'], div[role='note'] b)) {
    flex-basis: 14rem;
  }

  .imported .totals {
    flex: 0 1 auto;
  }

  .imported ul {
    flex-wrap: wrap;
    gap: 0.2rem 1rem;
  }

  .unreached {
    min-height: 2.1rem;
  }

  .headline[hidden] {
    display: none;
  }

  .headline {
    gap: 0.2rem 0.5rem;
    min-height: 2.1rem;
  }

  .headline:has(button) {
    flex-wrap: wrap;
  }

  strong {
    font-size: 1.5rem;
    font-weight: 700;
    letter-spacing: -0.02em;
  }

  strong.long {
    font-size: 1.05rem;
    letter-spacing: 0;
  }

  .none {
    color: var(--muted);
    font-size: 1.1rem;
    font-weight: 600;
  }

  b {
    color: var(--text);
    font-weight: 620;
  }

  ul {
    column-gap: 0.3rem;
    display: flex;
    overflow-wrap: normal;
    font-size: 0.76rem;
    line-height: 1.25;
  }

  li b {
    display: block;
    font-size: 0.97rem;
    white-space: nowrap;
  }

  .cost {
    display: flex;
    justify-content: space-between;
    margin-top: 0.3rem;
  }

  /* Under folded lanes in a low window, the steps need the room. The inspector has the rest. */
  @media (height < 760px) {
    .crowded .verdict {
      min-height: 0;
    }

    .crowded p {
      display: none;
    }
  }

  /* In a narrow lane, four figures in a row would run into each other. */
  footer:not(.imported) .totals {
    container-type: inline-size;
  }

  @container (width < 15rem) {
    ul {
      flex-wrap: wrap;
      gap: 0.1rem 0.6rem;
    }

    li {
      flex: 1 0 45%;
    }

    li b {
      display: inline;
      font-size: 0.84rem;
    }
  }

  @media (width < 1150px) {
    footer {
      padding-inline: 0.6rem;
    }

    strong {
      font-size: 1.2rem;
    }

    ul {
      font-size: 0.72rem;
    }
  }
</style>
