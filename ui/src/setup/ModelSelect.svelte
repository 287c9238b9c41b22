<script lang="ts">
  import type { ModelAddress, Overview } from '../api/types';
  import { idOf, modelName, placeOf } from '../models/address';
  import { knownModels } from '../models/shortlist';
  import Select from '../parts/Select.svelte';

  interface Props {
    overview: Overview;
    value: ModelAddress | null;
    /** The title of the choice that stands for `null`, if there is to be one. */
    none?: string;
    onchoose: (model: ModelAddress | null) => void;
  }

  let { overview, value, none, onchoose }: Props = $props();

  const models = $derived(knownModels(overview));
  const options = $derived([
    ...(none ? [{ id: '', title: none }] : []),
    ...models.map((model) => ({
      id: idOf(model),
      title: `${modelName(model.spec, overview)} · ${placeOf(model, overview)}`,
    })),
  ]);
</script>

<Select
  label="Model"
  inForm
  {options}
  value={value ? idOf(value) : ''}
  onchoose={(id) => onchoose(models.find((model) => idOf(model) === id) ?? null)}
/>
