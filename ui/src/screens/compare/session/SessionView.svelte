<!-- The whole conversation, and beside it each lane's reply and result. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from '../../../kit/parts/Icon.svelte';
  import { getTeaching } from '../../../kit/state/context';
  import LanePreviews from '../../../run/lane/LanePreviews.svelte';
  import { getQuestion, getViewer } from '../../../run/state/context';
  import FactsForm from '../ask/FactsForm.svelte';
  import Provenance from '../ask/Provenance.svelte';
  import LaneBar from '../choose/LaneBar.svelte';
  import Conversation from './Conversation.svelte';
  import LaneCard from './LaneCard.svelte';
  import type { Session } from './session.svelte';

  interface Props {
    session: Session;
    titles: string[];
    /** Whether the user can send anything. */
    asks: boolean;
    besideScenario?: Snippet;
    /** What stands above the lanes in every view, such as questions that wait for the user. */
    notices: Snippet;
  }

  let { session, titles, asks, besideScenario, notices }: Props = $props();

  const question = getQuestion();
  const teaching = getTeaching();
  const viewer = getViewer();
  let showsLanes = $state(false);
  const offersLanes = $derived(asks && !teaching.isPresenting);
</script>

<div class="session">
  <Conversation scenario={session.scenario} {asks} {besideScenario} />
  <div class="stack">
    <div class="about across">
      <Provenance {asks} inSession labelsData={false} />
      {#if offersLanes}
        <button
          class="button slim quiet"
          aria-expanded={showsLanes}
          onclick={() => (showsLanes = !showsLanes)}
        >
          <Icon name="sliders" />Lanes
        </button>
      {/if}
    </div>
    {#if offersLanes && showsLanes}
      <LaneBar />
      {#if viewer.comparison}
        <p class="small muted">A change to the lanes applies to the next new conversation.</p>
      {/if}
    {/if}
    {#if asks && question.formOpen && question.fields.length > 0}<FactsForm />{/if}
    {@render notices()}
    {#if viewer.lanes.length > 0}
      <div class="cards">
        {#each viewer.lanes as lane, index (lane.run.id)}
          <LaneCard {session} {lane} {index} title={titles[index] ?? ''} />
        {/each}
      </div>
    {:else}
      <LanePreviews hint="Send a message, and its reply and result appear here." />
    {/if}
  </div>
</div>

<style>
  .session {
    display: grid;
    flex: 1;
    gap: 1rem;
    grid-template-columns: clamp(min(17.5rem, 25%), 23%, 24rem) minmax(0, 1fr);
  }

  .about {
    gap: 0.5rem;
    min-height: 2.6rem;
  }

  /* They take the height that is left, and scroll inside. In a low window, the page scrolls. */
  .cards {
    contain: size;
    display: grid;
    flex: 1;
    gap: var(--gap);
    /* Three always fit. More than that scroll sideways once they would be too narrow. */
    grid-auto-columns: minmax(min(15.5rem, 30%), 1fr);
    grid-auto-flow: column;
    grid-template-rows: minmax(0, 1fr);
    min-height: 22rem;
    overflow-x: auto;
  }

  /* A result has few words, so it can be read from the back of a room. */
  @media (width >= 1300px) {
    .cards {
      --small: 0.92rem;
      font-size: 1.1rem;
    }
  }

  @media (width < 900px) {
    .session {
      grid-template-columns: minmax(0, 1fr);
    }

    .cards {
      contain: none;
      grid-auto-flow: row;
      grid-template: none / repeat(auto-fit, minmax(15.5rem, 1fr));
    }
  }
</style>
