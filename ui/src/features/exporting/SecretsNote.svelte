<!-- What in an export looks like a key or an e-mail address, and the choice to mask it. -->
<script lang="ts">
  import type { Secret } from '../../api/types';
  import Icon from '../../kit/parts/Icon.svelte';
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import ProgressBar from '../../kit/parts/ProgressBar.svelte';
  import type { Task } from '../../kit/state/task.svelte';
  import { count, list, number } from '../../kit/text/format';

  const MOST_LISTED = 50;
  const LOOKING = 'Looking for keys and e-mail addresses';

  let { secrets, mask = $bindable() }: { secrets: Task<Secret[]>; mask: boolean } = $props();

  const keys = $derived(secrets.value?.filter(({ kind }) => kind === 'key') ?? []);
  const addresses = $derived(secrets.value?.filter(({ kind }) => kind === 'address') ?? []);
  const found = $derived([...keys, ...addresses]);
  const amounts = $derived([
    ...(keys.length > 0 ? [count(keys.length, 'key')] : []),
    ...(addresses.length > 0
      ? [`${number(addresses.length)} e-mail address${addresses.length > 1 ? 'es' : ''}`]
      : []),
  ]);
</script>

<section class="stack" aria-label="Private text" aria-live="polite">
  {#if secrets.busy}
    <p class="small muted">{LOOKING}…</p>
    <ProgressBar label={LOOKING} />
  {:else if secrets.problem}
    <ProblemNote problem={secrets.problem} />
  {:else if found.length === 0}
    <p class="small muted">
      <Icon name="shield" /> Nothing looks like a key or an e-mail address. Other private text is not
      looked for.
    </p>
  {:else}
    <div class="found stack callout">
      <p><Icon name="warning" /> <b class="semibold">This seems to hold {list(amounts)}.</b></p>
      <ul class="rows line small">
        {#each found.slice(0, MOST_LISTED) as { shown }, index (index)}
          <li><code>{shown}</code></li>
        {/each}
        {#if found.length > MOST_LISTED}<li>and {number(found.length - MOST_LISTED)} more</li>{/if}
      </ul>
      <label class="choice">
        <input type="checkbox" bind:checked={mask} />
        Mask {found.length > 1 ? 'them' : 'it'} in the export. Your own copy stays as it is.
      </label>
    </div>
  {/if}
</section>

<style>
  .found {
    padding: 0.65rem 0.85rem;
  }

  ul {
    max-height: 6.5rem;
    overflow-y: auto;
  }

  code {
    background: var(--well);
    border-radius: 0.3rem;
    font-size: inherit;
    padding: 0.1rem 0.4rem;
  }
</style>
