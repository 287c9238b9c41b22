<!-- Takes a key in. It never comes back: the engine says only where it is. -->
<script lang="ts">
  import type { Provider } from '../../../api/types';
  import ForgetKeyDialog from '../../../features/setup/ForgetKeyDialog.svelte';
  import { describeKey } from '../../../features/setup/key-place';
  import Icon from '../../../kit/parts/Icon.svelte';
  import ProblemNote from '../../../kit/parts/ProblemNote.svelte';
  import TaskStatus from '../../../kit/parts/TaskStatus.svelte';
  import TextField from '../../../kit/parts/TextField.svelte';
  import { getOverview } from '../../../kit/state/context';
  import type { Connection } from './connection.svelte';

  const UNENCRYPTED = {
    cause: 'This address is not encrypted.',
    remedy: 'A key or a prompt sent to it can be read on the way. Use https if the server has it.',
  };

  let { connection, preset }: { connection: Connection; preset: Provider | null } = $props();

  const overview = $derived(getOverview());
  let unfolded = $state(false);
  let forgetting = $state<string | null>(null);

  const isTyped = $derived(connection.key.trim() !== '');
  const info = $derived(connection.info.value);
  const key = $derived(info && info.key.place !== 'none' ? info.key : null);
  const saved = $derived(overview.keys.find(({ origin }) => origin === info?.origin));
  const seldomNeeded = $derived(preset !== null && !preset.hosted);

  const focusField = (form: HTMLElement) => form.querySelector('input')?.focus();

  /** Listing saves the key first, and shows at once whether the server takes it. */
  function save(event: SubmitEvent) {
    event.preventDefault();
    void connection.list();
  }
</script>

{#if info?.unencrypted}<ProblemNote problem={UNENCRYPTED} />{/if}
{#if seldomNeeded && !key && !unfolded && !isTyped}
  <p class="line">
    <span class="muted">It usually needs no key.</span>
    <button class="link" onclick={() => (unfolded = true)}>Add a key</button>
  </p>
{:else}
  <form class="entry" onsubmit={save} {@attach unfolded && focusField}>
    <TextField
      label={preset ? 'API key' : 'API key, if it needs one'}
      type="password"
      placeholder={key ? 'Paste another key' : 'Paste the key'}
      bind:value={connection.key}
    />
    <button class={['button', { primary: isTyped }]} disabled={!isTyped}>Save key</button>
  </form>
  <p class="small" role="status">
    {#if isTyped}
      This key is not saved yet. Using or testing the server saves it too.
    {:else if key}
      <Icon name={key.place === 'memory' ? 'warning' : 'key'} />
      {describeKey(key)}
      {#if saved}
        <button class="link" onclick={() => (forgetting = saved.origin)}>
          Forget the saved key
        </button>
      {/if}
    {:else}
      <span class="muted">
        A key is sent to this server only.
        {#if preset?.key_variable}It can also come from <code>{preset.key_variable}</code>.{/if}
      </span>
    {/if}
  </p>
{/if}
<TaskStatus task={connection.keyChange} doing="Waiting for the keyring" />

{#if forgetting}
  {const origin = $derived(forgetting)}
  <ForgetKeyDialog
    {origin}
    forget={() => connection.forgetKey(origin)}
    onclose={() => (forgetting = null)}
  />
{/if}

<style>
  .link {
    font-size: max(1em, var(--small));
  }
</style>
