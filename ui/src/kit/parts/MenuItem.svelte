<script lang="ts">
  import { getOnChosen } from './Menu.svelte';

  interface Props {
    title: string;
    detail?: string;
    /** Its accessible name, if the title alone would not say what it does. */
    label?: string;
    onclick: () => void;
  }

  let { title, detail, label = title, onclick }: Props = $props();
  const onChosen = getOnChosen();

  function choose() {
    onChosen();
    onclick();
  }
</script>

<button aria-label={label} onclick={choose}>
  <b class="bold">{title}</b>{#if detail}<span class="small muted">{detail}</span>{/if}
</button>

<style>
  button {
    border-radius: var(--radius);
    display: grid;
    outline-offset: -2px;
    padding: 0.35rem 0.6rem;
    text-align: left;
  }

  button:hover {
    background: var(--well);
  }
</style>
