<script lang="ts">
  import Dialog from '../../kit/parts/Dialog.svelte';

  let { title, restart, onclose }: { title: string; restart: () => void; onclose: () => void } =
    $props();
</script>

<Dialog
  title="Start “{title}” again?"
  action={{ label: 'Clear my answers', run: async () => restart() }}
  {onclose}
>
  <p>Your answers are cleared, so that you can give them anew. A finished lesson keeps its mark.</p>
</Dialog>
