<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ScenarioOfRun } from '../../api/types';
  import { onDemand } from '../../kit/parts/on-demand.svelte';
  import JsonText from '../../kit/values/JsonText.svelte';
  import OriginPanel from '../origin/OriginPanel.svelte';
  import { getTracer } from '../origin/tracer.svelte';
  import { getCursor, getViewer } from '../state/context';
  import type { Lane } from '../state/lane.svelte';
  import { isImported } from '../story/imported';
  import { strandOf, type Moment } from '../story/moments';
  import { groupTitle, trailTitle } from '../story/trail';
  import { narrate } from '../story/words/narrate';
  import Details from './Details.svelte';
  import EndingTab from './EndingTab.svelte';
  import { rawOf, recordsOf } from './raw';
  import StepTab from './StepTab.svelte';
  import { tabsFor } from './tabs';
  import Tabs from './Tabs.svelte';

  const ContextTab = onDemand(() => import('./context/ContextTab.svelte'));
  const ExchangeTab = onDemand(() => import('./wire/ExchangeTab.svelte'));
  const Probabilities = onDemand(() => import('./tokens/Probabilities.svelte'));
  const RawTab = onDemand(() => import('./RawTab.svelte'));
  const WireTab = onDemand(() => import('./wire/WireTab.svelte'));

  interface Props {
    lane: Lane;
    title: string;
    moment: Moment;
    scenario: ScenarioOfRun | null;
    /** The user's note on the moment, if there is one. */
    note: Snippet;
    actions: Snippet;
  }

  let { lane, title, moment, scenario, note, actions }: Props = $props();
  const cursor = getCursor();
  const viewer = getViewer();

  let showsDetails = $state(false);
  const tabs = $derived(tabsFor(moment, lane.run.setup));
  // The chosen tab outlasts steps without it, so the stack can be watched growing pass by pass.
  const tab = $derived(tabs.some(({ id }) => id === cursor.tab) ? cursor.tab : 'readable');

  const tracer = getTracer();
  // A number that is clicked on a card is explained on the first tab.
  $effect(() => {
    if (tracer.figure) cursor.tab = 'readable';
  });

  // Following a live run would drown a screen reader.
  const announce = $derived(!(viewer.running && cursor.following));
  const run = $derived(lane.run);
  const group = $derived(strandOf(moment) ?? moment.trail.at(0));
  const { label, sentence, decidedBy } = $derived(narrate(moment, run, scenario?.info));
</script>

{#snippet origin()}
  {#if tracer.figure}<OriginPanel figure={tracer.figure} {run} {moment} />{/if}
{/snippet}

<aside class="panel downward" aria-label="Inspector">
  <header aria-live={announce ? 'polite' : 'off'} aria-atomic="true">
    <div class="place across apart">
      <p class="eyebrow one-line" title={trailTitle(moment.trail)}>
        {title}{group ? ` · ${groupTitle(group)}` : ''}
      </p>

      {#if decidedBy}
        <span class="decider" data-author={decidedBy}>
          {decidedBy !== 'you' ? `The ${decidedBy}` : isImported(run.setup) ? 'The user' : 'You'} decided
        </span>
      {/if}
    </div>
    <h2>{label}</h2>
    <p class="sentence">{sentence}</p>
  </header>

  <Tabs {tabs} chosen={tab} onchoose={(id) => (cursor.tab = id)}>
    {#if tab === 'context' && moment.kind === 'model'}
      <ContextTab {lane} {moment} />
    {:else if tab === 'wire' && (moment.kind === 'model' || moment.kind === 'fallback')}
      <WireTab run={run.id} step={moment.step} />
    {:else if tab === 'wire' && moment.kind === 'tool'}
      <ExchangeTab run={run.id} step={moment.step} />
    {:else if tab === 'tokens' && moment.kind === 'model'}
      <Probabilities {run} step={moment.step} />
    {:else}
      {#key `${run.id} ${moment.key}`}
        {#if tab === 'json'}
          <JsonText value={rawOf(moment, run)} />
        {:else if tab === 'raw'}
          <RawTab run={run.id} hashes={recordsOf(moment, run.setup)} />
        {:else if moment.kind === 'end'}
          <EndingTab {lane} {moment} {origin} />
        {:else}
          <StepTab {moment} {lane} {origin} />
        {/if}
        {#if tab === 'readable'}<Details {moment} {run} {scenario} bind:open={showsDetails} />{/if}
      {/key}
    {/if}
  </Tabs>
  {@render note()}
  <div class="actions">{@render actions()}</div>
</aside>

<style>
  header {
    padding: 0.65rem 1rem 0;
  }

  .actions {
    border-top: 1px solid var(--line);
    padding: 0.3rem 0.6rem;
  }

  .actions:not(:has(:global(*))) {
    display: none;
  }

  .place {
    gap: 0.5rem;
    min-height: 1.5rem;
  }

  h2 {
    font-size: 1.3rem;
    margin: 0.1rem 0 0.3rem;
  }

  .decider {
    background: var(--tint);
    border-radius: 1rem;
    color: var(--author);
    flex: none;
    font-size: 0.8rem;
    font-weight: 650;
    padding: 0.15em 0.7em;
  }

  /* Room for three lines, so that the tabs hold still from step to step. */
  .sentence {
    font-size: 1.07rem;
    margin-bottom: 0.2rem;
    max-height: 8.4em;
    min-height: 4.2em;
    overflow-y: auto;
  }
</style>
