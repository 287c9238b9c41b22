<!-- A run's verdict, if it has one, and the host's notes on it. -->
<script lang="ts">
  import type { Run } from '../../../api/types';
  import { standingOf, tellingCheck } from '../../../run/story/verdict';
  import StandingBadge from '../../../run/verdict/StandingBadge.svelte';

  let { run }: { run: Run } = $props();

  const { verdict, notes } = $derived(run.outcome);
  const standing = $derived(standingOf(run));
  const check = $derived(verdict && tellingCheck(verdict));
</script>

{#if standing.kind !== 'unjudged'}
  <p class="line">
    <StandingBadge {standing} />
    {#if check && !check.passed}
      <span class="muted">
        {check.label}: expected {check.expected}, found {check.found ?? 'none'}
      </span>
    {/if}
  </p>
{/if}
{#each notes as note, index (index)}<p class="muted" role="note">{note}</p>{/each}
