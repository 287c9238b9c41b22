<!-- How B's step differs from A's, line by line. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Aspect, Change, Step } from '../../api/types';
  import TaskStatus from '../../kit/parts/TaskStatus.svelte';
  import { getCall } from '../../kit/state/context';
  import { Task } from '../../kit/state/task.svelte';
  import FileChange from '../../kit/values/FileChange.svelte';
  import { aspectsOf } from './rows';
  import { inputOf, outputOf } from './texts';

  type Located = { run: string; step: Step };

  let { aspects, left, right }: { aspects: Aspect[]; left: Located; right: Located } = $props();

  const call = getCall();

  async function textOf({ run, step }: Located, aspect: Aspect): Promise<string> {
    if (aspect === 'output') return outputOf(step);
    const isModel = step.action.kind === 'model';
    return inputOf(
      step,
      isModel ? await call({ command: 'model_call', run, path: step.path }) : null,
    );
  }

  async function changeIn(aspect: Aspect): Promise<Change> {
    const [before, after] = await Promise.all([textOf(left, aspect), textOf(right, aspect)]);
    return { path: aspectsOf(left.step)[aspect], before, after };
  }

  const changes = new Task<Change[]>();
  void untrack(() => changes.run(() => Promise.all(aspects.map(changeIn))));
</script>

<TaskStatus task={changes} />
<p class="small muted">A line with − is only in A, and one with + only in B.</p>
{#each changes.value ?? [] as change (change.path)}<FileChange {change} brief={false} />{/each}
