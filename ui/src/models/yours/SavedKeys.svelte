<script lang="ts">
  import type { Overview } from '../../api/types';
  import Row from '../../parts/Row.svelte';
  import type { App } from '../../state/app.svelte';
  import ForgetKeyDialog from '../ForgetKeyDialog.svelte';
  import { describeKey } from '../key-place';

  let { app, overview }: { app: App; overview: Overview } = $props();
  let forgetting = $state<string | null>(null);

  async function forget(origin: string) {
    await app.call({ command: 'forget_key', origin });
    await app.refreshOverview();
  }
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
  <ForgetKeyDialog {origin} forget={() => forget(origin)} onclose={() => (forgetting = null)} />
{/if}
