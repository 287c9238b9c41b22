<script lang="ts">
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import TaskStatus from '../../kit/parts/TaskStatus.svelte';
  import { Task } from '../../kit/state/task.svelte';
  import { count } from '../../kit/text/format';
  import type { Receiver } from './receiver.svelte';

  let { receiver }: { receiver: Receiver } = $props();

  const { isOn, status } = $derived(receiver);
  const switching = new Task<void>();

  function toggle(event: SubmitEvent) {
    event.preventDefault();
    if (!switching.busy) void switching.run(() => (isOn ? receiver.stop() : receiver.start()));
  }
</script>

<form class="panel stack" aria-label="Receiver" onsubmit={toggle}>
  <div class="line">
    <span class={['tag', { solid: isOn }]}>{isOn ? 'On' : 'Off'}</span>
    <p>
      <span role="status">
        {#if isOn}Listening at <code>{status.url}</code>{:else}Nothing is listening.{/if}
      </span>
      {#if isOn}<span class="muted">· {count(status.spans, 'span')} so far</span>{/if}
    </p>
    {#if !isOn}
      <label class="line">
        <span class="muted">Port</span>
        <input class="field" inputmode="numeric" autocomplete="off" bind:value={receiver.port} />
      </label>
    {/if}
    <button class={['button', { primary: !isOn }]}>Switch {isOn ? 'off' : 'on'}</button>
  </div>
  <TaskStatus task={switching} />
  {#if status.refusal}
    {const { cause, remedy } = $derived(status.refusal)}
    <div role="alert">
      <ProblemNote problem={{ cause: `The latest request was refused. ${cause}`, remedy }} boxed />
    </div>
  {/if}
</form>

<style>
  form {
    padding: 0.75rem 0.85rem 0.75rem 1.1rem;
  }

  p {
    flex: 1 1 12rem;
  }

  input {
    width: 5.5rem;
  }
</style>
