<!-- Which arguments of a tool step came from earlier results, and the reference of its own. -->
<script lang="ts">
  import Icon from '../../kit/parts/Icon.svelte';
  import type { MomentOf } from '../story/moments';

  interface Props {
    moment: MomentOf<'tool'>;
    onfollow: (position: number) => void;
  }

  let { moment, onfollow }: Props = $props();
  const { step, links } = $derived(moment);

  function follow(event: MouseEvent, position: number) {
    // The card around it would take the cursor back to itself.
    event.stopPropagation();
    onfollow(position);
  }
</script>

{#each links as { argument, written, tool, position }, index (index)}
  <button
    class="link"
    title="Go to the result of {tool}"
    onclick={(event) => follow(event, position)}
  >
    <Icon name="link" />
    <span>{argument} is <code>{written}</code>, from step {position + 1}</span>
  </button>
{/each}
{#each step.action.links as { argument, written, turn }, index (index)}
  {#if turn !== null}<p>{argument} is <code>{written}</code>, from turn {turn + 1}</p>{/if}
{/each}
{#if step.reference}<p class="small muted">Kept as <code>{step.reference}</code></p>{/if}

<style>
  .link {
    color: var(--text);
    display: flex;
    gap: 0.3em;
    text-align: left;
  }
</style>
