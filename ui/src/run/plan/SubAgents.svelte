<script lang="ts">
  import type { SubAgent } from './progress';
  import StateMark from './StateMark.svelte';

  let { subAgents, large }: { subAgents: SubAgent[]; large: boolean } = $props();
</script>

<ul class={['rows', { large }]} aria-label="Sub-agents">
  {#each subAgents as { description, state, tasks } (description)}
    <li class={['across', state]} data-author="model" title="{description} ({tasks.join(', ')})">
      <StateMark {state} />
      <span class={{ 'one-line': !large }}>
        {description}
        {#if large}<span class="muted">· {tasks.join(', ')}</span>{/if}
      </span>
      <b>{state}</b>
    </li>
  {/each}
</ul>

<style>
  ul {
    font-size: 0.8rem;
  }

  .large {
    font-size: 0.97rem;
  }

  li {
    color: var(--author);
    gap: 0.35em;
  }

  .terminated {
    color: var(--muted);
  }

  b {
    flex: none;
    font-weight: 650;
    margin-left: auto;
  }
</style>
