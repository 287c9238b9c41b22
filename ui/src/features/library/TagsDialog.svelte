<script lang="ts">
  import { untrack } from 'svelte';
  import type { Comparison, Facet } from '../../api/types';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import Icon from '../../kit/parts/Icon.svelte';
  import TextField from '../../kit/parts/TextField.svelte';
  import { getCall } from '../../kit/state/context';
  import { keepForm } from '../../kit/state/drafts.svelte';
  import { Task } from '../../kit/state/task.svelte';
  import { getLibrary } from './library.svelte';

  const MOST_OFFERED = 12;

  let { comparison, onclose }: { comparison: Comparison; onclose: () => void } = $props();

  const call = getCall();
  const library = getLibrary();
  const kept = untrack(() =>
    keepForm(`tags ${comparison.id}`, { tags: comparison.tags.join(', ') }),
  );
  const { form } = kept;

  const facets = new Task<Facet[]>();
  const tags = $derived(form.tags.split(',').flatMap((tag) => tag.trim() || []));
  const offered = $derived(
    (facets.value ?? [])
      .filter(({ kind, value }) => kind === 'tag' && !tags.includes(value))
      .slice(0, MOST_OFFERED),
  );

  void facets.run(() => call({ command: 'facets', without_trials: false }));

  const run = () =>
    library.change(comparison.id, { command: 'tag', comparison: comparison.id, tags });
</script>

<Dialog
  title="Tags"
  subtitle={comparison.title}
  action={{ label: 'Save', run }}
  steady
  {kept}
  {onclose}
>
  <TextField
    label="Tags, with commas between"
    placeholder="week 3, to discuss"
    bind:value={form.tags}
  />
  {#if offered.length > 0}
    <div class="line" role="group" aria-label="Tags in use">
      {#each offered as { value } (value)}
        <button
          type="button"
          class="button slim"
          onclick={() => (form.tags = [...tags, value].join(', '))}
        >
          <Icon name="plus" />{value}
        </button>
      {/each}
    </div>
  {/if}
</Dialog>
