<script lang="ts">
  import type { ModelAddress } from '../../api/types';
  import Select from '../../kit/parts/Select.svelte';
  import { getOverview } from '../../kit/state/context';
  import { distinct, idOf, isYou, modelName, placeOf, YOU } from '../settings/address';
  import { knownModels } from '../settings/shortlist';

  interface Props {
    /** Those to choose from, if not the ones that the saved settings know. */
    models?: ModelAddress[];
    label?: string;
    /** Whether only real models are offered. */
    withoutYou?: boolean;
    value: ModelAddress | null;
    /** The title of the choice that stands for `null`, if there is to be one. */
    none?: string;
    onchoose: (model: ModelAddress | null) => void;
  }

  let { models, label = 'Model', withoutYou = false, value, none, onchoose }: Props = $props();

  const overview = $derived(getOverview());
  const offered = $derived(
    distinct([...(models ?? knownModels(overview)), YOU]).filter(
      ({ spec }) => !(withoutYou && isYou(spec)),
    ),
  );
  const options = $derived([
    ...(none ? [{ id: '', title: none }] : []),
    ...offered.map((model) => ({
      id: idOf(model),
      title: `${modelName(model.spec, overview)} · ${isYou(model.spec) ? 'no download' : placeOf(model, overview)}`,
    })),
  ]);
</script>

<Select
  {label}
  inForm
  {options}
  value={value ? idOf(value) : ''}
  onchoose={(id) => onchoose(offered.find((model) => idOf(model) === id) ?? null)}
/>
