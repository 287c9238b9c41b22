<!-- A list of files, beside the text of the chosen one. -->
<script lang="ts">
  import type { WorkspaceFile } from '../../api/types';
  import { count } from '../../kit/text/format';
  import LongText from '../../kit/values/LongText.svelte';

  let { files }: { files: WorkspaceFile[] } = $props();
  let chosen = $state(0);

  const file = $derived(files[chosen]);
</script>

<div class="browser">
  <nav aria-label="Files">
    {#each files as { path }, index (path)}
      <button type="button" aria-current={index === chosen} onclick={() => (chosen = index)}>
        <code>{path}</code>
      </button>
    {/each}
  </nav>
  {#if file}
    {#key file}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <section class="stack well" aria-label={file.path} tabindex="0">
        <p class="small muted">
          {count(file.bytes, 'byte')}{file.text === null ? ', and not text' : ''}
        </p>
        {#if file.text}<LongText text={file.text} code />{/if}
      </section>
    {/key}
  {/if}
</div>

<style>
  .browser {
    display: grid;
    gap: var(--gap);
    grid-template: minmax(0, 1fr) / fit-content(40%) minmax(0, 1fr);
    height: min(28rem, 58vh);
  }

  nav,
  section {
    overflow-y: auto;
  }

  nav {
    min-width: 11rem;
  }

  button {
    border-radius: var(--radius);
    display: block;
    outline-offset: -2px;
    padding: 0.27rem 0.7rem;
    text-align: left;
    width: 100%;
  }

  button:hover {
    background: var(--well);
  }

  button[aria-current='true'] {
    background: var(--text);
    color: var(--surface);
  }

  section {
    padding: 0.6rem 0.9rem;
  }
</style>
