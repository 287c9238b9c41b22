<script lang="ts">
  import type { App } from '../../app/frame/app.svelte';
  import Dialog from '../../kit/parts/Dialog.svelte';

  let { app, onclose }: { app: App; onclose: () => void } = $props();

  async function run() {
    await app.call({ command: 'reset_audience' });
    app.lessons.close();
    await app.lessons.reloadAudience();
    app.toast.say('Votes and progress are reset.');
  }
</script>

<Dialog title="Reset votes and progress?" action={{ label: 'Reset', run }} {onclose}>
  <p>
    This clears every show of hands, every quiz answer and the progress in each lesson. Your runs,
    trials, running order and notes are kept.
  </p>
  <p class="muted">This cannot be undone.</p>
</Dialog>
