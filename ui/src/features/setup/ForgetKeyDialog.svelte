<script lang="ts">
  import Dialog from '../../kit/parts/Dialog.svelte';

  interface Props {
    origin: string;
    forget: () => Promise<void>;
    onclose: () => void;
  }

  let { origin, forget, onclose }: Props = $props();
</script>

<Dialog title="Forget this key?" action={{ label: 'Forget', run: forget }} {onclose}>
  <p>To use {origin} again, you will have to paste a key. The key itself stays valid.</p>
</Dialog>
