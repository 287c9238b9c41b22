<!-- Says where the talk uses what is about to be deleted. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Talk } from '../../api/types';
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import { getCall } from '../../kit/state/context';
  import { Task } from '../../kit/state/task.svelte';
  import { getTalk } from './talk.svelte';
  import { warningAbout } from './uses';

  let { comparisons, set }: { comparisons: string[]; set?: string } = $props();

  const call = getCall();
  const talk = getTalk();

  // It is read anew, since another tab may have added to it.
  const stored = new Task<Talk>();
  void untrack(() => stored.run(() => call({ command: 'talk' })));

  const newest = $derived(talk.isSaved ? stored.value : talk);
  const warning = $derived(newest && warningAbout(newest, comparisons, set));
</script>

{#if warning}<div role="status"><ProblemNote problem={warning} boxed /></div>{/if}
