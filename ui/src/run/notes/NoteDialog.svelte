<script lang="ts">
  import { untrack } from 'svelte';
  import type { Run } from '../../api/types';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import TextArea from '../../kit/parts/TextArea.svelte';
  import { keepForm } from '../../kit/state/drafts.svelte';
  import { getViewer } from '../state/context';
  import type { Moment } from '../story/moments';
  import { trailTitle } from '../story/trail';
  import { narrate } from '../story/words/narrate';
  import { notePathOf } from './path';

  let { run, moment, onclose }: { run: Run; moment: Moment; onclose: () => void } = $props();

  const viewer = getViewer();
  const lane = $derived(viewer.laneOf(run.id));
  // A late span can shift the step while its note is being written.
  const now = $derived(lane?.moments[lane.positionLike(moment) ?? -1] ?? moment);
  const path = $derived(notePathOf(now) ?? '');
  const before = untrack(() => lane?.notes.get(path) ?? '');
  const kept = untrack(() => keepForm(`note ${run.id} ${path}`, { text: before }));
  const { form } = kept;
</script>

<Dialog
  title={path ? 'Note on this step' : 'Note on this run'}
  subtitle={[trailTitle(now.trail), narrate(now, run).label].filter(Boolean).join(' › ')}
  action={{
    label: before && !form.text.trim() ? 'Remove the note' : 'Save',
    run: () => viewer.annotate(run.id, { path, text: form.text.trim() }),
  }}
  {kept}
  {onclose}
>
  <TextArea label="Note" bare rows={3} bind:value={form.text} />
  <p class="small muted">
    {before
      ? 'Clear the text to remove it.'
      : 'The Library’s search finds it, and no model sees it.'}
  </p>
</Dialog>
