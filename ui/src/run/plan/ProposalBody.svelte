<script lang="ts">
  import LongText from '../../kit/values/LongText.svelte';
  import type { Proposal } from './proposal';

  let { proposal }: { proposal: Proposal } = $props();

  const { review, reject, tasks } = $derived(proposal);
</script>

{#if review}<LongText text={review} />{/if}
{#if reject.length > 0}<p class="small">Rejects <b class="bold">{reject.join(', ')}</b></p>{/if}
{#if tasks.length > 0}
  <ul class="rows small">
    {#each tasks as { id, worker, isTool }, index (index)}
      <li class="one-line" title={worker}>
        <b class="bold">{id}</b>
        <span class="muted">{isTool ? worker : `sub-agent: ${worker}`}</span>
      </li>
    {/each}
  </ul>
{/if}
