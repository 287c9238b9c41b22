<!-- The saved comparisons that stand in for a stalled live run. -->
<script lang="ts">
  import { toProblem } from '../../api/problem';
  import type { Overview } from '../../api/types';
  import type { App } from '../../app/frame/app.svelte';
  import { ofComparison } from '../../features/talk/items';
  import Row from '../../kit/parts/Row.svelte';

  let { app, overview }: { app: App; overview: Overview } = $props();
</script>

{#snippet unpin(id: string)}
  <button class="button slim" onclick={() => app.attempt(() => app.talk.pin(id, false))}>
    Unpin
  </button>
{/snippet}

<section class="stack" aria-label="Rehearsals">
  <h2>Rehearsals</h2>
  <p class="small muted">
    If a live run stalls, R switches to the rehearsal that you pinned for its prompt, or else to the
    bundled example. To pin one, run it in Compare and press <b>For the talk</b>.
  </p>
  {#if app.talk.rehearsals.length > 0}
    <ul class="panel rows">
      {#each app.talk.rehearsals as id (id)}
        {#await app.call({ command: 'open', comparison: id, most_steps: 1 }) then { comparison }}
          {const { title, detail } = $derived(ofComparison(comparison, overview))}
          <Row {title}>
            <p class="small muted">{detail}</p>
            {#snippet actions()}
              <button
                class="button slim quiet"
                onclick={() => app.attempt(() => app.navigator.showComparison(id))}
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
