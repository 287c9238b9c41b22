<!-- What “Test connection” found, stage by stage. -->
<script lang="ts">
  import type { ConnectionCheck } from '../../../api/types';
  import Icon from '../../../kit/parts/Icon.svelte';
  import ProblemText from '../../../kit/parts/ProblemText.svelte';

  let { checks }: { checks: ConnectionCheck[] } = $props();

  const comeIntoView = (list: HTMLElement) => list.scrollIntoView({ block: 'nearest' });
</script>

<div role="status" {@attach comeIntoView}>
  <ul class="stack well" aria-label="Test results">
    {#each checks as { label, finding, problem }, index (index)}
      <li>
        <span role="img" aria-label={problem ? 'failed' : 'passed'}>
          <Icon name={problem ? 'cross' : 'check'} />
        </span>
        <b class="semibold">{label}</b>
        <p>
          {#if problem}<ProblemText {problem} />{:else}{finding}{/if}
        </p>
      </li>
    {/each}
  </ul>
</div>

<style>
  div {
    scroll-margin: 2rem;
  }

  ul {
    margin-top: 0.25rem;
    padding: 0.7rem 0.85rem;
  }

  li {
    display: grid;
    gap: 0.6rem;
    grid-template-columns: auto 8rem minmax(0, 1fr);
  }
</style>
