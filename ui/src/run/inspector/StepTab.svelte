<script lang="ts">
  import type { Snippet } from 'svelte';
  import Authored from '../../kit/parts/Authored.svelte';
  import { tagOf } from '../lane/tag';
  import MomentBody from '../moment/MomentBody.svelte';
  import Traced from '../origin/Traced.svelte';
  import TaskView from '../plan/TaskView.svelte';
  import { getCursor } from '../state/context';
  import type { Lane } from '../state/lane.svelte';
  import { nameOf } from '../story/imported';
  import { authorOf, hasFailed, type Moment } from '../story/moments';

  interface Props {
    moment: Moment;
    lane: Lane;
    /** What stands right under the value. */
    origin: Snippet;
  }

  let { moment, lane, origin }: Props = $props();
  const cursor = getCursor();

  const author = $derived(authorOf(moment));
  const isYours = $derived(author === 'you' && moment.kind !== 'prompt' && moment.kind !== 'user');
  const label = $derived(isYours ? 'You' : nameOf(author, lane.run.setup));
</script>

<Authored {author} {label} tag={tagOf(moment)} failed={hasFailed(moment)}>
  <Traced {lane} {moment} onCard={false}>
    <MomentBody {moment} {lane} onfollow={(to) => cursor.goTo(to)} />
  </Traced>
</Authored>
{@render origin()}
{#if moment.kind !== 'skip'}
  {#each moment.trail.at(-1)?.notes ?? [] as note, index (index)}
    <Authored author="host" label="Host notes">{note}</Authored>
  {/each}
{/if}
{#if moment.task}
  <h3 class="eyebrow">The task, as planned</h3>
  <TaskView task={moment.task} />
{/if}

<style>
  h3 {
    margin-top: 0.5rem;
  }
</style>
