<!-- The models that run inside Passlight, on llama.cpp. -->
<script lang="ts">
  import LoadPackLink from '../../../features/packs/LoadPackLink.svelte';
  import { getOverview } from '../../../kit/state/context';
  import { bytes } from '../../../kit/text/format';
  import FindGguf from './FindGguf.svelte';
  import LocalRow from './LocalRow.svelte';

  const overview = $derived(getOverview());
  const { machine, local_models } = $derived(overview);
</script>

<p class="muted">
  These are free, and your prompts stay here. This computer has {bytes(machine.memory_bytes)} of memory,
  and runs them on {machine.runs_on}.
</p>

<ul class="panel rows" aria-label="Local models">
  {#each local_models as model (model.spec)}<LocalRow {model} />{/each}
</ul>
<p class="small muted">Has your teacher brought the model on a stick? <LoadPackLink /></p>

<h2 class="eyebrow section">Any other GGUF</h2>
<FindGguf />
