<script lang="ts">
  import ForgetKeyDialog from '../../../features/setup/ForgetKeyDialog.svelte';
  import { describeKey } from '../../../features/setup/key-place';
  import Row from '../../../kit/parts/Row.svelte';
  import { getOverview } from '../../../kit/state/context';

  const overview = $derived(getOverview());
  let forgetting = $state<string | null>(null);
</script>

<ul class="panel rows" aria-label="Saved keys">
  {#each overview.keys as { origin, key } (origin)}
    <Row title={origin}>
      <p class="small muted">{describeKey(key)}</p>
      {#snippet actions()}
        <button class="button" onclick={() => (forgetting = origin)}>Forget</button>
      {/snippet}
    </Row>
  {/each}
</ul>

{#if forgetting}
  {const origin = $derived(forgetting)}
  <ForgetKeyDialog {origin} onclose={() => (forgetting = null)} />
{/if}
