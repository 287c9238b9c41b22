<script lang="ts">
  import Icon from '../../../kit/parts/Icon.svelte';
  import Select from '../../../kit/parts/Select.svelte';
  import { getNavigator, getViewer } from '../../../run/state/context';

  /** A list of options is as wide as its longest one. */
  const LONGEST_TITLE = 70;

  let { prompts }: { prompts: string[] } = $props();
  const navigator = getNavigator();
  const { turn } = $derived(getViewer());

  const options = $derived(
    prompts.map((prompt, index) => {
      const title = `Turn ${index + 1} of ${prompts.length} · ${prompt}`;
      const letters = [...title];
      return {
        id: String(index),
        title:
          letters.length > LONGEST_TITLE ? `${letters.slice(0, LONGEST_TITLE).join('')}…` : title,
      };
    }),
  );
</script>

{#snippet step(label: string, icon: 'previous' | 'next', to: number)}
  <button
    class="button slim quiet"
    aria-label={label}
    title={label}
    disabled={prompts[to] === undefined}
    onclick={() => navigator.showTurn(to)}
  >
    <Icon name={icon} />
  </button>
{/snippet}

<div class="across">
  {@render step('Previous turn', 'previous', turn - 1)}
  <Select
    label="Turn"
    slim
    {options}
    value={String(turn)}
    onchoose={(id) => navigator.showTurn(Number(id))}
  />
  {@render step('Next turn', 'next', turn + 1)}
</div>

<style>
  button {
    padding: 0 0.3rem;
  }
</style>
