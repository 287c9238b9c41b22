<!-- In place of the reply, until the cursor reaches it: what the lane is doing at this step. -->
<script lang="ts">
  import Authored from '../../../kit/parts/Authored.svelte';
  import { tagOf } from '../../../run/lane/tag';
  import MomentBody from '../../../run/moment/MomentBody.svelte';
  import { getViewer } from '../../../run/state/context';
  import type { Lane } from '../../../run/state/lane.svelte';
  import { authorOf, hasFailed, type Moment } from '../../../run/story/moments';
  import { inProgress } from '../../../run/story/narration';
  import { narrate } from '../../../run/story/words/narrate';

  let { lane, moment }: { lane: Lane; moment: Moment } = $props();
  const viewer = getViewer();

  const { run } = $derived(lane);
  const { label, sentence } = $derived(narrate(moment, run, viewer.scenarios.of(run)?.info));
  const isWriting = $derived(moment.kind === 'model' && inProgress(moment.step, run));
</script>

<div>
  <Authored author={authorOf(moment)} {label} failed={hasFailed(moment)} tag={tagOf(moment)}>
    {#if isWriting}
      <MomentBody {moment} {lane} brief onfollow={() => undefined} />
    {:else}
      <p>{sentence}</p>
    {/if}
  </Authored>
</div>

<style>
  /* Most sentences fit in this height, so the result holds still from step to step. */
  div {
    display: grid;
    flex: none;
    margin-inline: 0.5rem;
    min-height: 6.4em;
  }
</style>
