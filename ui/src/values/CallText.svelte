<!-- A tool call, written as a call. -->
<script lang="ts">
  import type { JsonValue } from '../api/types';
  import { fieldsOf } from '../text/json';

  let { name, given }: { name: string; given: JsonValue } = $props();

  /** Arguments that are not an object are shown as the model wrote them. */
  const pieces = $derived(
    fieldsOf(given)?.map(([key, value]) => ({ label: `${key}=`, text: JSON.stringify(value) })) ?? [
      { label: '', text: JSON.stringify(given) },
    ],
  );
</script>

<code>
  <b>{name}(</b>{#each pieces as { label, text }, index (label)}
    {const closing = $derived(index < pieces.length - 1 ? ', ' : ')')}
    <span class="argument"><span class="muted">{label}</span>{text}{closing}</span>
  {:else}){/each}
</code>

<style>
  b {
    font-weight: 600;
  }

  /* A line breaks between arguments rather than inside one. */
  .argument {
    display: inline-block;
    white-space: pre-wrap;
  }
</style>
