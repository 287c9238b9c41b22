<!-- The chosen designs, for when there is no run to show yet. -->
<script lang="ts">
  import { getOverview } from '../../kit/state/context';
  import Diagram from '../diagram/Diagram.svelte';
  import { getLineup, getQuestion } from '../state/context';
  import { laneTitles } from '../story/titles';
  import LaneHead from './LaneHead.svelte';

  /** What each lane says in place of its run. */
  let { hint }: { hint: string } = $props();

  const { lanes } = $derived(getLineup());
  const { scenario } = $derived(getQuestion());
  const { bots } = $derived(getOverview());

  const titles = $derived(laneTitles(lanes, bots));
</script>

<div>
  {#each lanes as { bot }, index (index)}
    {const title = $derived(titles[index] ?? bot)}
    {const tagline = $derived(bots.find(({ id }) => id === bot)?.tagline)}
    <section class="panel" aria-label={title}>
      <LaneHead number={index + 1} {title} {tagline}>
        <Diagram {bot} stages={scenario?.stages ?? []} />
      </LaneHead>
      <p class="muted">{hint}</p>
    </section>
  {/each}
</div>

<style>
  div {
    display: grid;
    flex: 1;
    gap: var(--gap);
    grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr));
  }

  p {
    padding: 3rem 1rem;
    text-align: center;
  }
</style>
