<!-- The runs behind a mark, a page at a time. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { toProblem } from '../../../api/problem';
  import type { Problem, TrialReport } from '../../../api/types';
  import Dialog from '../../../kit/parts/Dialog.svelte';
  import IconButton from '../../../kit/parts/IconButton.svelte';
  import ProblemNote from '../../../kit/parts/ProblemNote.svelte';
  import { duration, number } from '../../../kit/text/format';
  import { dollars } from '../../../kit/text/money';
  import StandingBadge from '../../../run/verdict/StandingBadge.svelte';
  import { getTrials, type Listing } from '../state/trials.svelte';
  import { answerWords, standingOfMark } from '../words';

  const PAGE = 50;

  interface Props {
    report: TrialReport;
    listing: Listing;
    onclose: () => void;
  }

  let { report, listing, onclose }: Props = $props();

  const trials = getTrials();
  let first = $state(untrack(() => listing.at - (listing.at % PAGE)));
  let problem = $state.raw<Problem | null>(null);
  let rows: HTMLElement;

  const { marks } = $derived(listing);
  // A run stays in the list once it is decided, and shows its new result.
  const newest = $derived(new Map(report.marks.map((mark) => [mark.run, mark])));
  const page = $derived(
    marks.slice(first, first + PAGE).map((mark) => newest.get(mark.run) ?? mark),
  );
  const hasLanes = $derived(marks.some(({ lane }) => lane !== marks[0]?.lane));
  const hasCases = $derived(marks.some((mark) => mark.case !== marks[0]?.case));
  const hasCost = $derived(marks.some(({ cost }) => cost));

  // The run that was opened last, or else the top of the page.
  $effect(() => {
    const buttons = rows.querySelectorAll('button');
    (buttons[untrack(() => listing.at) - first] ?? buttons[0])?.focus();
  });

  function open(at: number) {
    trials.openRun(listing, at).catch((thrown) => (problem = toProblem(thrown)));
  }

  function turn(by: number) {
    if (marks[first + by * PAGE]) first += by * PAGE;
  }
</script>

<Dialog title={listing.title} subtitle={listing.detail} wide steady {onclose}>
  {#if problem}<div role="alert"><ProblemNote {problem} boxed /></div>{/if}
  <table>
    <thead class="small muted">
      <tr>
        <th>Run</th>
        {#if hasLanes}<th>Lane</th>{/if}
        {#if hasCases}<th>Case</th>{/if}
        <th>Result</th>
        <th>Answer</th>
        <th class="figures">Tokens</th>
        <th class="figures">Time</th>
        {#if hasCost}<th class="figures">Cost</th>{/if}
        <th class="figures">Seed</th>
      </tr>
    </thead>
    <tbody bind:this={rows}>
      {#each page as mark, index (mark.run)}
        <!-- The button is for the keyboard, and its click arrives here. -->
        <tr onclick={() => open(first + index)}>
          <td><button type="button">Trial {number(mark.trial + 1)}</button></td>
          {#if hasLanes}<td>{report.lanes[mark.lane]?.title}</td>{/if}
          {#if hasCases}<td>{report.cases[mark.case]?.title}</td>{/if}
          <td><StandingBadge standing={standingOfMark(mark)} /></td>
          <td class="answer one-line" title={answerWords(mark)}>{answerWords(mark)}</td>
          <td class="figures">{number(mark.tokens)}</td>
          <td class="figures">{duration(mark.working_ms)}</td>
          {#if hasCost}
            <td class="figures">{mark.cost === null ? 'unknown' : dollars(mark.cost)}</td>
          {/if}
          <td class="figures muted">{mark.seed ?? 'none'}</td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if marks.length > PAGE}
    <div class="line pages">
      <IconButton icon="previous" label="Previous page" onclick={() => turn(-1)} />
      {number(first + 1)} to {number(first + page.length)} of {number(marks.length)}
      <IconButton icon="next" label="Next page" onclick={() => turn(1)} />
    </div>
  {/if}
</Dialog>

<style>
  table {
    width: 100%;
  }

  th,
  td {
    padding: 0.35rem 0.6rem;
    text-align: left;
    white-space: nowrap;
  }

  th {
    font-weight: 560;
  }

  tbody tr {
    border-top: 1px solid var(--line);
    cursor: pointer;
  }

  tbody tr:hover {
    background: var(--well);
  }

  button {
    font-weight: 600;
    text-decoration: underline;
    text-underline-offset: 0.2em;
  }

  /* It takes the width that is left. */
  .answer {
    max-width: 0;
    min-width: 7rem;
    width: 100%;
  }

  .figures {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }

  .pages {
    justify-content: center;
  }
</style>
