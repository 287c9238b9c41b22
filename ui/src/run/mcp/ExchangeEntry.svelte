<!-- One message of an exchange, or something else that the server wrote. -->
<script lang="ts">
  import { count } from '../../kit/text/format';
  import JsonText from '../../kit/values/JsonText.svelte';
  import LongText from '../../kit/values/LongText.svelte';
  import { isMessage, type Entry } from './entries';

  let { entry }: { entry: Entry } = $props();

  const { kind, method, id, role, json, text, bytesLeftOut } = $derived(entry);
  // Only what came of it begins unfolded, so that the whole exchange is in view.
  const matters = $derived(role === 'error' || (method === 'tools/call' && kind === 'received'));
</script>

{#snippet leftOut()}
  {#if bytesLeftOut > 0}<p class="muted">
      Too long to keep: {count(bytesLeftOut, 'more byte')}.
    </p>{/if}
{/snippet}

{#if isMessage(entry)}
  <li class="small" data-author={kind === 'sent' ? 'host' : 'tool'}>
    <details open={matters}>
      <summary class="tinted">
        <span class="about">
          <b>{kind === 'sent' ? 'Host →' : '← Server'}</b>
          {#if method}<code>{method}</code>{/if}
          {#if role !== 'notification'}<span
              class={role?.endsWith('error') ? 'tag solid' : 'muted'}
            >
              {role ?? 'message'}
            </span>{/if}
          {#if id}<code class="id muted at-end">id {id}</code>{/if}
        </span>
      </summary>
      <div class="body">
        {#if json === undefined}<LongText {text} code />{:else}<JsonText value={json} />{/if}
        {@render leftOut()}
      </div>
    </details>
  </li>
{:else}
  <li class="aside small">
    <p class="muted">{kind === 'log' ? 'The server’s stderr' : 'Not JSON-RPC, and ignored'}</p>
    <LongText {text} code />
    {@render leftOut()}
  </li>
{/if}

<style>
  summary {
    color: var(--author);
    padding: 0.3rem 0.55rem 0.3rem 0.75rem;
  }

  /* It fills the line beside the summary's own marker. */
  .about {
    align-items: baseline;
    column-gap: 0.5rem;
    display: inline-flex;
    flex-wrap: wrap;
    width: calc(100% - 1.3em);
  }

  b {
    font-weight: 650;
    min-width: 4.4em;
  }

  code {
    font-size: 1em;
  }

  code:not(.id) {
    color: var(--text);
    font-weight: 600;
  }

  .body {
    padding: 0.3rem 0 0.3rem 0.75rem;
  }

  li :global(pre) {
    font-size: 1em;
  }

  .aside {
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius);
    padding: 0.3rem 0.7rem;
  }
</style>
