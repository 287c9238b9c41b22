<script lang="ts">
  import { getLessons } from '../../features/lessons/lessons.svelte';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import { getCall, getToast } from '../../kit/state/context';

  let { onclose }: { onclose: () => void } = $props();

  const call = getCall();
  const lessons = getLessons();
  const toast = getToast();

  async function run() {
    await call({ command: 'reset_audience' });
    lessons.close();
    await lessons.reloadAudience();
    toast.say('Votes and progress are reset.');
  }
</script>

<Dialog title="Reset votes and progress?" action={{ label: 'Reset', run }} {onclose}>
  <p>
    This clears every show of hands, every quiz answer and the progress in each lesson. Your runs,
    trials, running order and notes are kept.
  </p>
  <p class="muted">This cannot be undone.</p>
</Dialog>
