<!-- The saved comparisons that stand in for a stalled live run. -->
<script lang="ts">
  import { toProblem } from '../../api/problem';
  import { ofComparison } from '../../features/talk/items';
  import { getTalk } from '../../features/talk/talk.svelte';
  import Row from '../../kit/parts/Row.svelte';
  import { getCall, getOverview, getProblems } from '../../kit/state/context';
  import { getNavigator } from '../../run/state/context';

  const call = getCall();
  const navigator = getNavigator();
  const talk = getTalk();
  const { attempt } = getProblems();
  const overview = $derived(getOverview());
</script>

{#snippet unpin(id: string)}
  <button class="button slim" onclick={() => attempt(() => talk.pin(id, false))}> Unpin </button>
{/snippet}

<section class="stack" aria-label="Rehearsals">
  <h2>Rehearsals</h2>
  <p class="small muted">
    If a live run stalls, R switches to the rehearsal that you pinned for its prompt, or else to the
    bundled example. To pin one, run it in Compare and press <b>For the talk</b>.
  </p>
  {#if talk.rehearsals.length > 0}
    <ul class="panel rows">
      {#each talk.rehearsals as id (id)}
        {#await call({ command: 'open', comparison: id, most_steps: 1 }) then { comparison }}
          {const { title, detail } = $derived(ofComparison(comparison, overview))}
          <Row {title}>
            <p class="small muted">{detail}</p>
            {#snippet actions()}
              <button
                class="button slim quiet"
                onclick={() => attempt(() => navigator.showComparison(id))}
              >
                Open
              </button>
              {@render unpin(id)}
            {/snippet}
          </Row>
        {:catch thrown}
          <Row title="A rehearsal that does not open">
            <p class="small muted">{toProblem(thrown).cause}</p>
            {#snippet actions()}{@render unpin(id)}{/snippet}
          </Row>
        {/await}
      {/each}
    </ul>
  {/if}
</section>
