<!-- The way to a card from its stage or phase. Voters and tasks stand out, since they interleave. -->
<script lang="ts">
  import { groupTitle, isStrand, trailTitle, type Trail } from '../story/trail';

  let { trail }: { trail: Trail } = $props();

  // A task can only be in an act phase, so that goes without saying.
  const shown = $derived(
    trail.filter(({ name, action }) => action.role !== 'phase' || name !== 'act'),
  );
</script>

<p class="muted" title={trailTitle(trail)}>
  {#each shown as group, index (group.path)}
    {#if index > 0}<span aria-hidden="true">›</span>{/if}
    <span class={['one-line', { tag: isStrand(group) }]}>{groupTitle(group)}</span>
  {/each}
</p>

<style>
  p {
    align-items: baseline;
    display: flex;
    flex-wrap: wrap;
    font-size: 0.78rem;
    font-weight: 620;
    gap: 0.1rem 0.3rem;
    padding-bottom: 0.2rem;
  }

  .tag {
    line-height: 1.25;
    max-width: 100%;
  }
</style>
