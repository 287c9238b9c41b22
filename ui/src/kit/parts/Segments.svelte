<!-- Radio buttons, drawn as one row of segments. -->
<script lang="ts" generics="Id extends string">
  interface Props {
    label: string;
    options: { id: Id; title: string }[];
    value: Id;
    slim?: boolean;
  }

  let { label, options, value = $bindable(), slim = false }: Props = $props();
  const name = $props.id();
</script>

<div class={['well', { slim }]} role="radiogroup" aria-label={label}>
  {#each options as { id, title } (id)}
    <label><input type="radio" {name} value={id} bind:group={value} />{title}</label>
  {/each}
</div>

<style>
  div {
    align-self: start;
    display: flex;
    flex-wrap: wrap;
    padding: 0.2rem;
  }

  label {
    border-radius: 0.3rem;
    color: var(--muted);
    font-size: 0.94rem;
    font-weight: 580;
    padding: 0.3rem 0.75rem;
    position: relative;
  }

  .slim {
    flex-wrap: nowrap;
  }

  .slim label {
    font-size: 0.8rem;
    padding: 0.15rem 0.5rem;
    white-space: nowrap;
  }

  label:has(:checked) {
    background: var(--text);
    color: var(--surface);
  }

  label:has(:focus-visible) {
    outline: 2px solid var(--text);
    outline-offset: 2px;
  }

  input {
    cursor: pointer;
    height: 100%;
    inset: 0;
    opacity: 0;
    position: absolute;
    width: 100%;
  }
</style>
