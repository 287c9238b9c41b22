<script lang="ts">
  import Icon from './Icon.svelte';

  interface Props {
    label: string;
    options: { id: string; title: string }[];
    value: string;
    onchoose: (id: string) => void;
  }

  let { label, options, value, onchoose }: Props = $props();
</script>

<div>
  <select
    class="field"
    aria-label={label}
    {value}
    onchange={(event) => onchoose(event.currentTarget.value)}
  >
    {#each options as { id, title } (id)}
      <option value={id}>{title}</option>
    {/each}
  </select>
  <span><Icon name="down" /></span>
</div>

<style>
  div {
    flex: none;
    position: relative;
  }

  select {
    appearance: none;
    cursor: pointer;
    font-weight: 560;
    height: 2.6rem;
    max-width: 13rem;
    padding-right: 2rem;
    text-overflow: ellipsis;
  }

  span {
    pointer-events: none;
    position: absolute;
    right: 0.6rem;
    top: 0.6rem;
  }
</style>
