<script lang="ts">
  import { untrack } from 'svelte';
  import { refuse } from '../../api/problem';
  import type { ModelAddress } from '../../api/types';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import { getOverview } from '../../kit/state/context';
  import ModelSelect from '../../run/models/ModelSelect.svelte';
  import { addressOf, isYou } from '../../run/settings/address';
  import { knownModels } from '../../run/settings/shortlist';
  import { whereabouts } from '../../run/settings/whereabouts';

  interface Props {
    handOver: (model: ModelAddress) => Promise<void>;
    onclose: () => void;
  }

  let { handOver, onclose }: Props = $props();

  const overview = $derived(getOverview());

  const candidates = untrack(() => [addressOf(overview.settings), ...knownModels(overview)]);
  let model = $state.raw(candidates.find(({ spec }) => !isYou(spec)) ?? null);

  const run = () => handOver(model ?? refuse('No model is chosen.', 'Add one under Models.'));
</script>

<Dialog title="Let a model take over" action={{ label: 'Hand over', run }} {onclose}>
  <p>It answers this call and the later ones, and takes your replies so far for its own.</p>
  <div class="stack">
    <ModelSelect withoutYou value={model} onchoose={(chosen) => (model = chosen)} />
    {#if model}<p class="small muted">{whereabouts(model, overview)}</p>{/if}
  </div>
</Dialog>
