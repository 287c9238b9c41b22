<!-- The three designs, for when there is no run to show yet. -->
<script lang="ts">
  import type { BotInfo, ScenarioInfo } from '../../api/types';
  import Diagram from '../diagram/Diagram.svelte';
  import LaneHead from './LaneHead.svelte';

  let { bots, scenario }: { bots: BotInfo[]; scenario?: ScenarioInfo } = $props();
</script>

<div>
  {#each bots as { id, title, tagline } (id)}
    <section class="panel" aria-label={title}>
      <LaneHead {title} {tagline}><Diagram bot={id} stages={scenario?.stages ?? []} /></LaneHead>
      <p class="muted">Press Run, and its steps appear here.</p>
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
