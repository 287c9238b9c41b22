<script lang="ts">
  import { isDialogOpen } from '../../kit/parts/dialogs';
  import Icon from '../../kit/parts/Icon.svelte';

  let { value = $bindable() }: { value: string } = $props();
  let input: HTMLInputElement;

  /** The keys that find within a run. */
  function onkeydown(event: KeyboardEvent) {
    const { key, target, ctrlKey, metaKey } = event;
    const isTyping = target instanceof Element && target.matches('input, textarea, select');
    const asks = ctrlKey || metaKey ? key === 'f' : key === '/' && !isTyping;
    if (!asks || isDialogOpen()) return;
    event.preventDefault();
    input.focus();
    input.select();
  }
</script>

<svelte:window {onkeydown} />

<label>
  <span><Icon name="search" /></span>
  <input
    class="field"
    type="search"
    aria-label="Search"
    placeholder="Search prompts, replies and tool calls"
    bind:value
    bind:this={input}
  />
</label>

<style>
  label {
    flex: 1 1 14rem;
    max-width: 26rem;
    position: relative;
  }

  span {
    color: var(--muted);
    left: 0.7rem;
    position: absolute;
    top: 0.5rem;
  }

  input {
    appearance: none;
    padding-left: 2.3rem;
    width: 100%;
  }
</style>
