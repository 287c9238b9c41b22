<script lang="ts">
  import type { Step } from '../../api/types';
  import Authored from '../../kit/parts/Authored.svelte';
  import { getProblems } from '../../kit/state/context';
  import { tagOf } from '../../run/lane/tag';
  import MomentBody from '../../run/moment/MomentBody.svelte';
  import { getNavigator } from '../../run/state/context';
  import { authorOf, hasFailed } from '../../run/story/moments';
  import { trailTitle } from '../../run/story/trail';
  import { narrate } from '../../run/story/words/narrate';
  import type { Side } from './sides';
  import { briefOf } from './texts';

  interface Props {
    side: Side;
    step: Step | null;
    /** What both runs have in common takes one line. */
    brief: boolean;
  }

  let { side, step, brief }: Props = $props();

  const navigator = getNavigator();
  const { attempt } = getProblems();
  const { lane, letter } = $derived(side);
  const moments = $derived((step && side.moments.get(step.path)) ?? []);
  const open = (key?: string) => attempt(() => navigator.showRun(lane.run, key));
</script>

{#if step}
  <div class="cell">
    <button
      class="link"
      title="Open run {letter} at this step"
      onclick={() => open(moments[0]?.key)}
    >
      {trailTitle(moments[0]?.trail ?? []) || `Step ${step.path}`}
    </button>
    <div class="stack">
      {#each moments as moment (moment.key)}
        <Authored
          author={authorOf(moment)}
          label={narrate(moment, lane.run).label}
          gist={brief && moment.kind !== 'code' && moment.kind !== 'delegate'
            ? briefOf(step)
            : undefined}
          tag={tagOf(moment)}
          failed={hasFailed(moment)}
        >
          {#if !brief}
            <div class="body">
              <MomentBody
                {moment}
                {lane}
                onfollow={(position) => open(lane.moments[position]?.key)}
              />
            </div>
          {/if}
        </Authored>
      {/each}
    </div>
  </div>
{:else}
  <p class="absent small muted">Run {letter} has no such step.</p>
{/if}

<style>
  .cell {
    align-items: baseline;
    display: grid;
    gap: 0.4rem;
    grid-template-columns: 6rem minmax(0, 1fr);
  }

  .link {
    text-align: left;
  }

  .stack {
    gap: 0.2rem;
  }

  .body {
    max-height: 18rem;
    overflow-y: auto;
  }

  .absent {
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius);
    display: grid;
    padding: 0.4rem;
    place-content: center;
  }

  @media (width < 900px) {
    .cell {
      gap: 0.1rem;
      grid-template: auto 1fr / minmax(0, 1fr);
    }
  }
</style>
