<script lang="ts">
  import { count, duration } from '../../kit/text/format';
  import type { Moment } from '../story/moments';
  import type { GroupStep } from '../story/steps';
  import { groupTitle } from '../story/trail';

  let { group, first, timed }: { group: GroupStep; first: Moment; timed: boolean } = $props();

  // The growing stack is the point of a pass, so its size is in the heading.
  const sent = $derived(
    group.action.role === 'pass' &&
      first.kind === 'model' &&
      first.step.action.message_count > 0 &&
      `${count(first.step.action.message_count, 'message')} sent`,
  );
  const took = $derived(
    timed && first.kind !== 'skip' && group.duration_ms !== null && duration(group.duration_ms),
  );
</script>

<div>
  <span class="eyebrow one-line">{groupTitle(group)}</span>
  <span class="facts muted">{[sent, took].filter(Boolean).join(' · ')}</span>
</div>

<style>
  div {
    align-items: baseline;
    column-gap: 0.5rem;
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    padding: 0.15rem 0.2rem 0.2rem;
  }

  .facts {
    font-size: 0.78rem;
    white-space: nowrap;
  }
</style>
