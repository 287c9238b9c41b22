<script lang="ts">
  import type { Wire } from '../../../api/types';
  import { count } from '../../../kit/text/format';
  import { parseJson } from '../../../kit/text/json';
  import JsonText from '../../../kit/values/JsonText.svelte';
  import LongText from '../../../kit/values/LongText.svelte';
  import CopyCurl from './CopyCurl.svelte';

  let { wire, exact }: { wire: Wire; exact: boolean } = $props();

  const { endpoint, sent, curl } = $derived(wire);
  const key = $derived(endpoint?.key);
  const headers = $derived([
    ...(endpoint?.headers ?? []).map(([name, value]) => `${name}: ${value}`),
    ...(key ? [`${key.name}: ${key.prefix}$${key.variable}`] : []),
  ]);
  const body = $derived(exact ? undefined : parseJson(sent));
</script>

{#if endpoint}
  <p><code><b>POST</b> {endpoint.url}</code></p>
  <details open={exact}>
    <summary class="small muted">{count(headers.length, 'header')}</summary>
    <pre>{headers.join('\n')}</pre>
    <p class="small muted">
      {key ? 'A variable stands for the key, which is never logged.' : 'No key was sent.'}
    </p>
  </details>
{:else}
  <p class="small muted">This run’s log has the body, but not the address or the headers.</p>
{/if}
{#if curl}<CopyCurl {curl} variable={key?.variable} />{/if}
{#if body === undefined}<LongText text={sent} code />{:else}<JsonText value={body} />{/if}
