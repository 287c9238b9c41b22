<!-- A lane's plan at the cursor. Small, it shows the planner at work; large, all of them. -->
<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import Icon from '../../kit/parts/Icon.svelte';
  import { reveal } from '../../kit/parts/reveal';
  import PlanGraph from './PlanGraph.svelte';
  import { tallyOf, type PlanProgress } from './progress';
  import SubAgents from './SubAgents.svelte';

  interface Props {
    plans: PlanProgress[];
    large: boolean;
    onresize: () => void;
    onfollow: (position: number) => void;
  }

  let { plans, large, onresize, onfollow }: Props = $props();
  let scroller: HTMLElement;

  const atWork = $derived(plans.findLast(({ current }) => current));
  const shown = $derived(large ? plans : atWork ? [atWork] : []);

  const low = new MediaQuery('height < 760px');
  /** Any more sub-agents are only counted, to leave the graph its room. */
  const mostListed = $derived(low.current ? 1 : 3);

  function titleOf({ within, revision }: PlanProgress): string {
    const title = within.length > 0 ? `Plan of ${within.join(' › ')}` : 'Plan';
    return revision > 0 ? `${title} · revision ${revision}` : title;
  }

  // A plan can outgrow its room, so the cursor's task is kept in view.
  $effect(() => {
    const task = shown.length > 0 && [...scroller.querySelectorAll('[aria-current]')].at(-1);
    if (!task) return;
    const observer = new ResizeObserver(() => reveal(task, scroller));
    observer.observe(scroller);
    return () => observer.disconnect();
  });
</script>

<div class={['plan downward', { large }]} role="group" aria-label="Plan">
  <div class="heading across apart">
    <h3 class="eyebrow one-line">{shown[0] ? titleOf(shown[0]) : 'No plan yet'}</h3>
    <button class="link" onclick={onresize}>
      <Icon name={large ? 'shrink' : 'enlarge'} />
      {large ? 'Shrink' : 'Enlarge'}
    </button>
  </div>
  <div class="scroller" bind:this={scroller}>
    {#each shown as plan, index (plan.planner)}
      {#if index > 0}<h3 class="eyebrow nested">{titleOf(plan)}</h3>{/if}
      <PlanGraph tasks={plan.tasks} {large} {onfollow} />
      {#if large && plan.subAgents.length > 0}<SubAgents subAgents={plan.subAgents} {large} />{/if}
    {/each}
  </div>
  {#if !large && atWork?.subAgents.length}
    <div class="sub-agents">
      {#if atWork.subAgents.length > mostListed}
        <p data-author="model">Sub-agents: {tallyOf(atWork.subAgents)}</p>
      {:else}
        <SubAgents subAgents={atWork.subAgents} {large} />
      {/if}
    </div>
  {/if}
</div>

<style>
  .plan {
    border-bottom: 1px solid var(--line);
    flex: none;
    max-height: 66%;
    min-width: 0;
    padding: 0.3rem 0 0.15rem;
  }

  .large {
    border-bottom: 0;
    border-right: 1px solid var(--line);
    grid-row: 1 / -1;
    max-height: none;
    min-height: 0;
    padding: 0.6rem 0.3rem 0;
  }

  .heading {
    gap: 0.5rem;
    padding: 0 0.8rem;
  }

  .link {
    flex: none;
    font-size: 0.78rem;
    text-decoration: none;
  }

  .link:hover {
    color: var(--text);
  }

  .scroller {
    overflow: auto;
    padding: 0.15rem 0.6rem;
  }

  .large .scroller > :global(*) {
    margin-block: 0.4rem;
  }

  .nested {
    border-top: 1px solid var(--line);
    padding: 0.6rem 0.2rem 0;
  }

  .sub-agents {
    flex: none;
    padding: 0 0.8rem 0.1rem;
  }

  p {
    color: var(--author);
    font-size: 0.8rem;
    font-weight: 560;
  }
</style>
