<script lang="ts">
  import type { Response } from '../../../api/types';
  import MoreLink from '../../../kit/parts/MoreLink.svelte';
  import { count } from '../../../kit/text/format';
  import { parseJson } from '../../../kit/text/json';
  import JsonText from '../../../kit/values/JsonText.svelte';
  import LongText from '../../../kit/values/LongText.svelte';
  import { eventsIn } from './stream';

  let { response, exact }: { response: Response; exact: boolean } = $props();
  let shown = $state(200);

  const { status, content_type, body, bytes_left_out } = $derived(response);
  const json = $derived(exact ? undefined : parseJson(body));
  const events = $derived(exact || json !== undefined ? null : eventsIn(body));
</script>

<p><code><b>{status}</b> {content_type}</code></p>
{#if bytes_left_out > 0}
  <p class="small">
    The last {count(bytes_left_out, 'byte')} are left out: the body was too long to keep, or it spelled
    out the key.
  </p>
{/if}
{#if events}
  <p class="small muted">
    A stream of {count(events.length, 'event')}. Fields that are empty or only repeat are hidden.
  </p>
  <ol class="rows" aria-label="Events">
    {#each events.slice(0, shown) as event, index (index)}
      <li><span class="muted">{index + 1}</span><code class="verbatim">{event}</code></li>
    {/each}
  </ol>
  <MoreLink total={events.length} noun="event" bind:shown />
{:else if json !== undefined}
  <JsonText value={json} />
{:else if body}
  <LongText text={body} code />
{:else if bytes_left_out === 0}
  <p class="small muted">The body was empty.</p>
{/if}

<style>
  li {
    align-items: baseline;
    border-top: 1px solid var(--line);
    display: flex;
    gap: 0.5rem;
    padding: 0.15rem 0;
  }

  span {
    flex: none;
    font-size: 0.76rem;
    min-width: 1.2rem;
  }

  li code {
    font-size: var(--small);
  }
</style>
