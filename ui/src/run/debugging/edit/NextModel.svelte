<!-- The model that a run goes on with. `null` keeps its own. -->
<script lang="ts">
  import type { ModelAddress, Setup } from '../../../api/types';
  import { getOverview } from '../../../kit/state/context';
  import ModelSelect from '../../models/ModelSelect.svelte';
  import { idOf, modelName } from '../../settings/address';
  import { whereabouts } from '../../settings/whereabouts';
  import { modelAfter } from '../../story/forks';
  import { isImported } from '../../story/imported';
  import { isScripted } from '../../story/scripted';

  let { setup, model = $bindable() }: { setup: Setup; model: ModelAddress | null } = $props();

  const overview = $derived(getOverview());
  const usual = $derived(modelAfter(setup, overview.settings));
</script>

{#if usual}
  <div class="stack">
    <ModelSelect
      label="Model from here on"
      none="{isScripted(setup) || isImported(setup) ? 'As in Setup' : 'The same'}: {modelName(
        usual.spec,
        overview,
      )}"
      value={model}
      onchoose={(chosen) => (model = chosen && idOf(chosen) !== idOf(usual) ? chosen : null)}
    />
    <p class="small muted">{whereabouts(model ?? usual, overview)}</p>
  </div>
{/if}

<style>
  div {
    border-top: 1px solid var(--line);
    gap: 0.25rem;
    padding-top: 0.75rem;
  }
</style>
