<!-- Each lane's score on each kind of request, and what follows from it. -->
<script lang="ts">
  import type { TrialReport } from '../../../api/types';
  import { capitalised } from '../../../kit/text/format';
  import { intervalWords, score, withUnclear } from '../words';

  const TITLE = 'Which design for which kind of request';

  let { report, concludes }: { report: TrialReport; concludes: boolean } = $props();
</script>

<section class="panel stack" aria-label={TITLE}>
  <h2>{TITLE}</h2>
  <table>
    <thead class="small muted">
      <tr>
        <th scope="col">Kind</th>
        {#each report.lanes as { title }, lane (lane)}<th scope="col">{title}</th>{/each}
        {#if concludes}<th scope="col">Conclusion</th>{/if}
      </tr>
    </thead>
    <tbody>
      {#each report.kinds as { kind, tallies, conclusion } (kind)}
        <tr>
          <th scope="row" class="bold">{capitalised(kind)}</th>
          {#each tallies as tally, lane (lane)}
            <td class="tabular">
              <span class={{ heavy: concludes && lane === conclusion.lane }}>
                {withUnclear(score(tally), tally.unclear)}
              </span>
              {#if tally.interval}<div class="small muted">
                  {intervalWords(tally.interval)}
                </div>{/if}
            </td>
          {/each}
          {#if concludes}<td class="conclusion">{conclusion.sentence}</td>{/if}
        </tr>
      {/each}
    </tbody>
  </table>
  <p class="small muted">Correct runs of those that were judged, with the 95% interval.</p>
</section>

<style>
  section {
    overflow-wrap: normal;
    padding: 0.9rem 1.1rem;
  }

  th,
  td {
    padding: 0.4rem 1rem 0.4rem 0;
    text-align: left;
    vertical-align: baseline;
  }

  thead th {
    font-weight: 560;
  }

  tbody tr {
    border-top: 1px solid var(--line);
  }

  .conclusion {
    width: 42%;
  }
</style>
