<script lang="ts" generics="Id extends string">
  import Icon from './Icon.svelte';

  interface Props {
    label: string;
    /** In a form, the label is shown and the control is as wide as its place. */
    inForm?: boolean;
    /** As low as a slim button, for a bar that has little room. */
    slim?: boolean;
    /** Those of one group follow each other, under its name. */
    options: { id: Id; title: string; group?: string }[];
    value: Id;
    /** For a choice that the parent has to act on. Without it, `value` is bound. */
    onchoose?: (id: Id) => void;
  }

  let {
    label,
    inForm = false,
    slim = false,
    options,
    value = $bindable(),
    onchoose = (id) => (value = id),
  }: Props = $props();
  const selectId = $props.id();

  const groups = $derived([...new Set(options.map(({ group }) => group))]);

  function choose({ selectedIndex }: HTMLSelectElement) {
    const option = options[selectedIndex];
    if (option) onchoose(option.id);
  }
</script>

{#snippet optionsOf(group?: string)}
  {#each options.filter((option) => option.group === group) as { id, title } (id)}
    <option value={id}>{title}</option>
  {/each}
{/snippet}

<div class={{ inForm, slim }}>
  {#if inForm}<label class="small muted" for={selectId}>{label}</label>{/if}
  <select
    id={selectId}
    class="field"
    aria-label={label}
    {value}
    onchange={(event) => choose(event.currentTarget)}
  >
    {#each groups as group (group)}
      {#if group}<optgroup label={group}>{@render optionsOf(group)}</optgroup>
      {:else}{@render optionsOf(group)}{/if}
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
    display: block;
    font-weight: 560;
    height: 2.6rem;
    max-width: 13rem;
    overflow: hidden;
    padding-right: 2rem;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .inForm select {
    font-weight: inherit;
    height: 2.4rem;
    margin-top: 0.2rem;
    max-width: none;
    width: 100%;
  }

  span {
    bottom: 0.55rem;
    pointer-events: none;
    position: absolute;
    right: 0.6rem;
  }

  .slim {
    font-size: var(--small);
  }

  .slim select {
    height: 2rem;
    max-width: 16rem;
    min-height: 0;
    padding: 0 1.8rem 0 0.55rem;
  }

  .slim span {
    bottom: 0.4rem;
    right: 0.5rem;
  }
</style>
