<script lang="ts">
  import { copyText } from '../../kit/parts/clipboard';
  import type { Lines } from './recipes';

  let { title, text }: Lines = $props();
  let tried = $state.raw<{ text: string; worked: boolean } | null>(null);

  async function copy() {
    tried = { text, worked: await copyText(text) };
  }
</script>

<div class="stack" role="group" aria-label={title}>
  <p class="line small">
    <span class="title muted">{title}</span>
    <span role="status">
      {#if tried?.text === text}
        {tried.worked
          ? 'Copied.'
          : 'The clipboard is closed to Passlight. Select the lines instead.'}
      {/if}
    </span>
    <button class="button slim" onclick={copy}>Copy</button>
  </p>
  <pre class="panel">{text}</pre>
</div>

<style>
  div {
    gap: 0.3rem;
  }

  .title {
    margin-right: auto;
  }

  pre {
    border-radius: var(--radius);
    font-size: 0.84rem;
    padding: 0.7rem 0.9rem;
  }
</style>
