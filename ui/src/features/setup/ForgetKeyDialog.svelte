<script lang="ts">
  import Dialog from '../../kit/parts/Dialog.svelte';
  import { getCall, getCatalog } from '../../kit/state/context';

  interface Props {
    origin: string;
    /** For whoever has more to do than to tell the engine. */
    forget?: () => Promise<unknown>;
    onclose: () => void;
  }

  let { origin, forget, onclose }: Props = $props();

  const call = getCall();
  const catalog = getCatalog();

  async function run() {
    await (forget?.() ?? call({ command: 'forget_key', origin }));
    await catalog.refresh();
  }
</script>

<Dialog title="Forget this key?" action={{ label: 'Forget', run }} {onclose}>
  <p>To use {origin} again, you will have to paste a key. The key itself stays valid.</p>
</Dialog>
