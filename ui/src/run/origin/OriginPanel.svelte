<!-- Answers "where did this come from?" for the number that was clicked. -->
<script lang="ts">
  import type { Run } from '../../api/types';
  import Authored from '../../kit/parts/Authored.svelte';
  import Icon from '../../kit/parts/Icon.svelte';
  import MoreLink from '../../kit/parts/MoreLink.svelte';
  import { reveal } from '../../kit/parts/reveal';
  import Fetched from '../calls/Fetched.svelte';
  import { getCursor, getModelCalls } from '../state/context';
  import type { Moment } from '../story/moments';
  import Excerpt from './Excerpt.svelte';
  import { matchIn, type Match } from './matches';
  import type { Figure } from './numbers';
  import { hostPassages } from './passages';
  import { getTracer } from './tracer.svelte';

  const LIKENESS = { same: undefined, percent: 'as a percentage', rounded: 'before rounding' };

  let { figure, run, moment }: { figure: Figure; run: Run; moment: Moment } = $props();
  const cursor = getCursor();

  const modelCalls = getModelCalls();
  const tracer = getTracer();
  let shown = $state(3);

  const { matches } = $derived(tracer);
  const call = $derived(
    moment.kind === 'model' ? moment.step : moment.kind === 'end' ? moment.lastReply : null,
  );
  const gistOf = (match: Match) =>
    match.likeness === 'percent' && figure.isPercent ? 'as a rate' : LIKENESS[match.likeness];

  function bringIntoView(panel: HTMLElement) {
    const scroller = panel.closest('[data-scrolls]');
    if (scroller && figure) reveal(panel, scroller);
  }
</script>

<section class="stack" aria-label="Where it came from" aria-live="polite" {@attach bringIntoView}>
  <header class="across apart">
    <h3 class="smallish">
      {figure.text}
      {matches.length > 0 ? 'appeared earlier' : 'is not from the prompt or a tool'}
    </h3>
    <button class="button quiet slim" aria-label="Close" onclick={() => tracer.clear()}>
      <Icon name="cross" />
    </button>
  </header>

  {#each matches.slice(0, shown) as match (`${match.run.id} ${match.position}`)}
    <Authored author={match.passage.author} label={match.passage.title}>
      <Excerpt {match} />
      <p class="line small muted apart">
        {#if match.run.id === run.id}
          <button class="link" onclick={() => cursor.goTo(match.position)}>
            Go to step {match.position + 1}
          </button>
        {:else}
          <span>In turn {match.run.setup.turn + 1}</span>
        {/if}
        <span>{gistOf(match)}</span>
      </p>
    </Authored>
  {:else}
    <p class="small">It was worked out, recalled or made up, and may be right or wrong.</p>
    {#if call}
      <Fetched from={modelCalls.inputs} run={run.id} step={call}>
        {#snippet children(input)}
          {const match = $derived(
            hostPassages(input)
              .map((passage) => matchIn(passage, figure))
              .find(Boolean),
          )}
          {#if match}
            <Authored author="host" label="{match.passage.title} has it">
              <Excerpt {match} />
            </Authored>
          {/if}
        {/snippet}
      </Fetched>
    {/if}
  {/each}
  <MoreLink total={matches.length} noun="place" bind:shown />
  <p class="small muted">This is matching, not proof.</p>
</section>

<style>
  section {
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    gap: 0.3rem;
    padding: 0.3rem 0.6rem 0.45rem;
  }

  header button {
    margin-right: -0.4rem;
  }
</style>
