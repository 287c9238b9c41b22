<!-- A run's verdict in full, and the ways to change it. -->
<script lang="ts">
  import { getVerdicts } from '../state/context';
  import type { Lane } from '../state/lane.svelte';
  import { hasScenario } from '../story/imported';
  import { canBeDecided, canBeJudged } from '../story/judging';
  import { standingOf } from '../story/verdict';
  import Causes from './Causes.svelte';
  import Checks from './Checks.svelte';
  import Decision from './Decision.svelte';
  import StandingBadge from './StandingBadge.svelte';

  let { lane }: { lane: Lane } = $props();
  const verdicts = $derived(getVerdicts().ifChangeable);

  const { run } = $derived(lane);
  const { verdict, stop_reason } = $derived(run.outcome);
  const standing = $derived(standingOf(run));
  const isShown = $derived(hasScenario(run.setup) || verdict !== null);
</script>

{#if isShown || (verdicts && canBeDecided(run))}
  <div class="heading across apart">
    <h3 class="eyebrow">Verdict</h3>
    {#if isShown}<StandingBadge {standing} />{/if}
  </div>
{/if}
{#if standing.reason}<p>{standing.reason}</p>{/if}
{#if stop_reason === 'pass-limit' || stop_reason === 'token-budget'}
  <p>
    To let it go on for longer, raise the {stop_reason.replace('-', ' ')} under Setup, and resume it.
  </p>
{/if}
{#if verdict?.checks.length}<Checks {verdict} />{/if}
<Causes findings={lane.findings} />
<Decision {run} {verdicts} offersAlways />
{#if verdicts && canBeJudged(run)}
  <div class="line">
    {#if run.setup.facts !== null}
      <button
        class="link"
        title="Judge every lane of this turn by the scenario as it is now"
        onclick={() => verdicts.judgeAgain(run)}
      >
        Judge again
      </button>
    {/if}
    {#if run.setup.case === null}
      <button class="link" aria-haspopup="dialog" onclick={() => (verdicts.askingFor = run)}>
        {run.setup.facts === null ? 'Give the facts' : 'Change the facts'}
      </button>
    {/if}
  </div>
{/if}

<style>
  .heading:not(:first-child) {
    margin-top: 0.75rem;
  }

  .line {
    column-gap: 1rem;
  }
</style>
