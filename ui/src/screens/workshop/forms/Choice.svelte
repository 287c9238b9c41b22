<!-- A choice for one value of scenario.toml. The option with an empty id takes the key away. -->
<script lang="ts">
  import Select from '../../../kit/parts/Select.svelte';
  import type { Spot } from '../draft/spot';

  interface Props {
    label: string;
    spot: Spot;
    options: { id: string; title: string }[];
    onchoose?: (id: string) => void;
  }

  let { label, spot, options, onchoose = (id) => spot.set(id || null) }: Props = $props();

  // What the file says is shown, even if it is none of the options.
  const written = $derived(
    options.some(({ id }) => id === spot.text)
      ? []
      : [{ id: spot.text, title: spot.text || 'Choose…' }],
  );
</script>

<Select {label} inForm options={[...written, ...options]} value={spot.text} {onchoose} />
