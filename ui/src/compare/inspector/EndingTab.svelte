<script lang="ts">
  import type { Run } from '../../api/types';
  import Authored from '../../parts/Authored.svelte';
  import Icon from '../../parts/Icon.svelte';
  import ProblemNote from '../../parts/ProblemNote.svelte';
  import StandingBadge from '../../parts/StandingBadge.svelte';
  import { isScripted } from '../../story/scripted';
  import { standingOf } from '../../story/verdict';
  import { parseJson } from '../../text/json';
  import Markdown from '../../values/Markdown.svelte';
  import Value from '../../values/Value.svelte';
  import Facts from './Facts.svelte';
  import { totalFacts } from './facts';

  let { run, problemShownAbove }: { run: Run; problemShownAbove: boolean } = $props();

  const { answer, error, verdict, stop_reason } = $derived(run.outcome);
  const standing = $derived(standingOf(run));
  const tag = $derived(isScripted(run.setup) ? 'Scripted' : undefined);
  const form = $derived(run.setup.bot === 'structured' && answer ? parseJson(answer) : undefined);
</script>

{#if error && !problemShownAbove}<ProblemNote problem={error} boxed />{/if}
{#if answer && run.setup.model === null}
  <Authored author="tool" label="Function’s answer"><p class="verbatim">{answer}</p></Authored>
{:else if form !== undefined}
  <Authored author="model" label="Model’s answer" {tag}><Value value={form} /></Authored>
  <p class="small muted">The schema checks the shape of these values, not whether they are true.</p>
{:else if answer}
  <Authored
    author="model"
    label={stop_reason === 'unanswered' ? 'Model’s question' : 'Model’s answer'}
    {tag}
  >
    <Markdown text={answer} />
  </Authored>
{/if}

<div class="heading">
  <h3 class="eyebrow">Verdict</h3>
  <StandingBadge {standing} />
</div>
{#if standing.reason}<p>{standing.reason}</p>{/if}
{#if stop_reason === 'pass-limit' || stop_reason === 'token-budget'}
  <p>To let it go on for longer, raise the {stop_reason.replace('-', ' ')} under Setup.</p>
{/if}
{#if verdict}
  <table>
    <thead><tr><td></td><th>Expected</th><th>Found</th></tr></thead>
    <tbody>
      {#each verdict.checks as { label, expected, found, passed }, index (index)}
        <tr>
          <th scope="row">{label}</th>
          <td>{expected}</td>
          <td>
            {found ?? 'not stated'}
            {#if verdict.grade !== 'ungrounded'}
              <span role="img" aria-label={passed ? 'passed' : 'failed'}>
                <Icon name={passed ? 'check' : 'cross'} />
              </span>
            {/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
{/if}

<div class="heading"><h3 class="eyebrow">Totals</h3></div>
<Facts facts={totalFacts(run)} />

<style>
  .heading {
    align-items: center;
    display: flex;
    justify-content: space-between;
  }

  .heading:not(:first-child) {
    margin-top: 0.75rem;
  }

  table {
    border-collapse: collapse;
    font-size: 0.9rem;
    overflow-wrap: break-word;
  }

  th,
  td {
    font-weight: 560;
    padding: 0.3rem 0 0.3rem 0.5rem;
    text-align: right;
  }

  th {
    color: var(--muted);
    font-weight: 400;
  }

  th[scope] {
    padding-left: 0;
    text-align: left;
  }

  tbody tr {
    border-top: 1px solid var(--line);
  }
</style>
