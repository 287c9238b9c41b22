<!-- Changes one thing about a paused step, or the model, and goes on. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { ModelAddress } from '../../../api/types';
  import Dialog from '../../../kit/parts/Dialog.svelte';
  import Segments from '../../../kit/parts/Segments.svelte';
  import TaskStatus from '../../../kit/parts/TaskStatus.svelte';
  import { getCall } from '../../../kit/state/context';
  import { together, type Kept } from '../../../kit/state/drafts.svelte';
  import { Task } from '../../../kit/state/task.svelte';
  import { getCursor, getPauses, getViewer } from '../../state/context';
  import type { Lane } from '../../state/lane.svelte';
  import type { Paused } from '../../story/waiting';
  import { describePause } from '../../story/words/debugging';
  import EditFields from '../edit/EditFields.svelte';
  import { editsOf, titleOfEdit, type EditKind } from '../edit/kinds';
  import { loadDraft } from '../edit/load-draft';
  import NextModel from '../edit/NextModel.svelte';
  import OtherEdits from '../edit/OtherEdits.svelte';
  import type { StepDraft } from '../edit/step-draft.svelte';

  interface Props {
    lane: Lane;
    paused: Paused;
    title: string;
    onclose: () => void;
  }

  let { lane, paused, title, onclose }: Props = $props();

  const call = getCall();
  const cursor = getCursor();
  const pauses = getPauses();
  const viewer = getViewer();

  const { step } = untrack(() => paused);
  const occasion = step.paused === 'after' ? 'after' : 'before';
  const kinds = editsOf(step, occasion);
  let kind = $state<EditKind>(kinds[0] ?? 'result');
  let model = $state.raw<ModelAddress | null>(null);
  let pausesAgain = $state(untrack(() => pauses.isStepping(lane)));

  const loading = new Task<Kept<StepDraft>>();
  const draft = $derived(loading.value?.form);
  void untrack(() => loading.run(() => loadDraft(step, lane.run, viewer.scenarios, call)));

  async function run() {
    const edit = draft?.change(kind) ?? null;
    await pauses.goOn(lane, paused, { edit, model, pace: pausesAgain ? 'step' : 'continue' });
    cursor.goToEnd();
  }
</script>

<Dialog
  steady
  title="{title}, paused {describePause(paused)}"
  action={{ label: 'Go on', run }}
  kept={together(loading.value)}
  {onclose}
>
  {#if kinds.length > 1}
    <Segments
      label="What to edit"
      options={kinds.map((id) => ({ id, title: titleOfEdit(id, step) }))}
      bind:value={kind}
    />
  {/if}
  <TaskStatus task={loading} />
  {#if draft}
    <OtherEdits {draft} shown={kind} />
    <EditFields {draft} {kind} {occasion} />
  {/if}
  <NextModel setup={lane.run.setup} bind:model />
  <label class="choice">
    <input type="checkbox" bind:checked={pausesAgain} />Pause again before the next step
  </label>
</Dialog>
