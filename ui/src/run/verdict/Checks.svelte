<!-- What the judge expected of a run, and what it found. -->
<script lang="ts">
  import type { Check, Verdict } from '../../api/types';
  import Icon, { type IconName } from '../../kit/parts/Icon.svelte';

  let { verdict }: { verdict: Verdict } = $props();

  function signOf({ passed, unclear }: Check): { word: string; icon: IconName } {
    if (unclear) return { word: 'unclear', icon: 'half' };
    return passed ? { word: 'passed', icon: 'check' } : { word: 'failed', icon: 'cross' };
  }
</script>

<table>
  <thead><tr><td></td><th>Expected</th><th>Found</th></tr></thead>
  <tbody>
    {#each verdict.checks as check, index (index)}
      {const { word, icon } = $derived(signOf(check))}
      <tr>
        <th scope="row">{check.label}</th>
        <td>{check.expected}</td>
        <td>
          {check.found ?? (check.unclear ? 'ambiguous' : 'not stated')}
          {#if verdict.grade !== 'ungrounded'}
            <span role="img" aria-label={word}><Icon name={icon} /></span>
          {/if}
        </td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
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
