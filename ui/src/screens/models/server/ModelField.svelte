<!-- A model's name, typed or chosen from the server's list. -->
<script lang="ts">
  import TaskStatus from '../../../kit/parts/TaskStatus.svelte';
  import TextField from '../../../kit/parts/TextField.svelte';
  import { count, number } from '../../../kit/text/format';
  import type { Connection } from './connection.svelte';
  import { matching } from './matching';

  let { connection, name = $bindable() }: { connection: Connection; name: string } = $props();

  // Only typing narrows the list, so that it holds still when a name is chosen from it.
  let filter = $state('');
  const all = $derived(connection.models.value);
  const shown = $derived(matching(all ?? [], filter));

  const summary = $derived.by(() => {
    if (!all?.length) return 'The server lists no models. You can still type a name.';
    if (shown.length === 0) return 'No listed model matches. The name can be used as typed.';
    const total = count(all.length, 'model');
    return shown.length < all.length ? `${number(shown.length)} of ${total}` : total;
  });

  function setName(to: string) {
    name = to;
    connection.checks.reset();
  }
</script>

<div class="entry">
  <TextField
    label="Model"
    placeholder={all?.length
      ? 'Choose below, or type to filter'
      : 'List the models, or type a name'}
    bind:value={() => name, (typed) => setName((filter = typed))}
  />
  <button class="button" onclick={() => connection.list()}>List models</button>
</div>
<TaskStatus task={connection.models} doing="Asking the server for its models" />
{#if all && !connection.models.busy}
  {#if shown.length > 0}
    <div class="names" role="radiogroup" aria-label="The server’s models">
      {#each shown as listed (listed)}
        <label class={['across', { chosen: listed === name }]}>
          <input
            type="radio"
            name="listed"
            checked={listed === name}
            onchange={() => setName(listed)}
          />
          {listed}
        </label>
      {/each}
    </div>
  {/if}
  <p class="small muted" role="status">{summary}</p>
{/if}

<style>
  .names {
    border: 1px solid var(--line);
    border-radius: var(--radius);
    max-height: clamp(7rem, 100vh - 38rem, 17rem);
    overflow-y: auto;
  }

  label {
    cursor: pointer;
    gap: 0.6rem;
    padding: 0.3rem 0.8rem;
  }

  label:hover,
  .chosen {
    background: var(--well);
  }

  .chosen {
    font-weight: 620;
  }

  input {
    accent-color: var(--text);
    flex: none;
    height: 1rem;
    width: 1rem;
  }
</style>
