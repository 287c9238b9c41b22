<!-- Says where the talk uses what is about to be deleted. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Talk } from '../../api/types';
  import type { App } from '../../app/frame/app.svelte';
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import { Task } from '../../kit/state/task.svelte';
  import { warningAbout } from './uses';

  let { app, comparisons, set }: { app: App; comparisons: string[]; set?: string } = $props();

  // It is read anew, since another tab may have added to it.
  const stored = new Task<Talk>();
  void untrack(() => stored.run(() => app.call({ command: 'talk' })));

  const talk = $derived(app.talk.isSaved ? stored.value : app.talk);
  const warning = $derived(talk && warningAbout(talk, comparisons, set));
</script>

{#if warning}<div role="status"><ProblemNote problem={warning} boxed /></div>{/if}
