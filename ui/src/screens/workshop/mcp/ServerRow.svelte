<script lang="ts">
  import type { McpServer } from '../../../api/types';
  import Dialog from '../../../kit/parts/Dialog.svelte';
  import Icon from '../../../kit/parts/Icon.svelte';
  import IconButton from '../../../kit/parts/IconButton.svelte';
  import ProblemNote from '../../../kit/parts/ProblemNote.svelte';
  import ProgressBar from '../../../kit/parts/ProgressBar.svelte';
  import TaskStatus from '../../../kit/parts/TaskStatus.svelte';
  import { Task } from '../../../kit/state/task.svelte';
  import Exchange from '../../../run/mcp/Exchange.svelte';
  import ConsentDialog from './ConsentDialog.svelte';
  import type { Servers } from './servers.svelte';
  import ServerTools from './ServerTools.svelte';
  import { describeSecrets, stateOf, withNothingHidden } from './words';

  let { server, servers }: { server: McpServer; servers: Servers } = $props();
  let asking = $state<'consent' | 'removal' | null>(null);

  const action = new Task<void>();
  const { name, is_agreed, is_program, is_running, tools } = $derived(server);
  const secrets = $derived(describeSecrets(server));
  const isListing = $derived(servers.listing.has(name));
  const listing = $derived(servers.listings.get(name));
  const stop = () => action.run(() => servers.stop(name));
  const listTools = () => action.run(() => servers.listTools(name));

  async function agree(shown: McpServer) {
    await servers.agreeTo(shown);
    void listTools();
  }

  // One button leads through all of it, so the keyboard's focus is never lost.
  const next = $derived.by(() => {
    if (isListing) return { label: 'Cancel', run: stop };
    if (is_agreed) return { label: tools ? 'List again' : 'List its tools', run: listTools };
    return { label: is_program ? 'Start…' : 'Connect…', run: () => (asking = 'consent') };
  });
</script>

<li class="stack" aria-label={name}>
  <div class="line">
    <strong class="item-title">{name}</strong>
    <span class={['tag', { solid: is_running }]}>{stateOf(server)}</span>
    <div class="line at-end">
      {#if is_running && !isListing}
        <button type="button" class="button" onclick={stop}>
          {is_program ? 'Stop' : 'Disconnect'}
        </button>
      {/if}
      <button
        type="button"
        class={['button', { primary: !is_agreed }]}
        onclick={({ detail }) => detail < 2 && next.run()}
      >
        {next.label}
      </button>
      <IconButton icon="bin" label="Remove {name}" onclick={() => (asking = 'removal')} />
    </div>
  </div>
  <pre class="muted">{withNothingHidden(server.launch)}</pre>
  {#if secrets}<p class="small muted"><Icon name="key" /> {secrets}</p>{/if}

  {#if isListing}
    <p class="small muted" role="status">Waiting for its list of tools…</p>
    <ProgressBar label="Listing the tools of {name}" />
  {:else if listing?.problem}
    <div role="alert"><ProblemNote problem={listing.problem} boxed /></div>
  {/if}
  <TaskStatus task={action} />
  {#if tools}
    <ServerTools {server} {tools} trust={(names) => action.run(() => servers.trust(name, names))} />
  {/if}
  {#if listing?.exchange.lines.length}
    <details open={listing.problem !== null}>
      <summary class="small semibold">The handshake</summary>
      <div class="inside"><Exchange exchange={listing.exchange} /></div>
    </details>
  {/if}

  {#if asking === 'consent'}
    <ConsentDialog {server} {agree} onclose={() => (asking = null)} />
  {:else if asking === 'removal'}
    <Dialog
      title="Remove “{name}”?"
      action={{ label: 'Remove', run: () => servers.remove(name) }}
      onclose={() => (asking = null)}
    >
      <p>
        It is stopped, and its secrets are forgotten. A scenario that names it cannot run until you
        add it again. Saved runs stay as they are.
      </p>
    </Dialog>
  {/if}
</li>

<style>
  li {
    gap: 0.35rem;
    padding: 0.75rem 0.85rem 0.85rem 1.1rem;
  }

  pre {
    font-size: 0.8rem;
  }

  .inside {
    padding: 0.4rem 0 0 1rem;
  }
</style>
