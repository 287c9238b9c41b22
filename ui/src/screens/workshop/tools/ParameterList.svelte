<script lang="ts">
  import ParameterList from './ParameterList.svelte';
  import type { Parameter } from './parameters';

  let { parameters }: { parameters: Parameter[] } = $props();
</script>

<ul class="rows">
  {#each parameters as { name, type, need, description, inner }, place (place)}
    <li aria-label={name}>
      <p class="line">
        <code class="heavy">{name}</code><span class="small">{type}</span>
        <span class="small muted at-end">{need}</span>
      </p>
      {#if description}<p class="small muted">{description}</p>{/if}
      {#if inner.length > 0}<div><ParameterList parameters={inner} /></div>{/if}
    </li>
  {/each}
</ul>

<style>
  li {
    border-top: 1px solid var(--line);
    padding: 0.25rem 0;
  }

  .line {
    align-items: baseline;
    row-gap: 0;
  }

  div {
    margin: 0.25rem 0 -0.25rem 1rem;
  }
</style>
