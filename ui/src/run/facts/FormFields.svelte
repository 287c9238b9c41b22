<script lang="ts">
  import Icon from '../../kit/parts/Icon.svelte';
  import IconButton from '../../kit/parts/IconButton.svelte';
  import Select from '../../kit/parts/Select.svelte';
  import TextArea from '../../kit/parts/TextArea.svelte';
  import TextField from '../../kit/parts/TextField.svelte';
  import { draftOf, type Draft, type FormField } from './form';
  import FormFields from './FormFields.svelte';

  interface Props {
    fields: FormField[];
    draft: Draft;
    /** Whether the fields share out the whole width. */
    roomy?: boolean;
  }

  let { fields, draft = $bindable(), roomy = false }: Props = $props();

  const isLong = (text = '') => text.length > 40 || text.includes('\n');
</script>

<div class={['all', { roomy }]}>
  {#each fields as { name, label, description, kind, fallback, choices, fields: inner } (name)}
    <div class={[kind, { wide: kind === 'lines' && isLong(draft.texts[name]) }]}>
      {#if kind === 'records'}
        {const records = $derived(draft.lists[name] ?? [])}
        <span class="small muted">{label}</span>
        {#each records as record, index (record)}
          <div class="record" role="group" aria-label="{label} {index + 1}">
            <FormFields
              fields={inner}
              bind:draft={() => record, (edited) => (records[index] = edited)}
            />
            <IconButton icon="cross" label="Remove" onclick={() => records.splice(index, 1)} />
          </div>
        {/each}
        <button
          type="button"
          class="button"
          aria-label="Add to {label}"
          onclick={() => (draft.lists[name] = [...records, draftOf(inner, null)])}
        >
          <Icon name="plus" />Add
        </button>
      {:else if choices.length > 0}
        <Select
          {label}
          inForm
          options={['', ...choices].map((id) => ({ id, title: id || fallback }))}
          value={draft.texts[name] ?? ''}
          onchoose={(choice) => (draft.texts[name] = choice)}
        />
      {:else if kind === 'lines'}
        <TextArea
          {label}
          placeholder={fallback}
          bind:value={() => draft.texts[name] ?? '', (text) => (draft.texts[name] = text)}
        />
      {:else}
        <TextField
          {label}
          placeholder={fallback || (kind === 'json' ? 'JSON' : '')}
          bind:value={() => draft.texts[name] ?? '', (text) => (draft.texts[name] = text)}
        />
      {/if}
      {#if description}<p class="hint muted">{description}</p>{/if}
    </div>
  {/each}
</div>

<style>
  .all {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4rem var(--gap);
  }

  .all > div {
    width: 11.5rem;
  }

  .roomy > div {
    flex-grow: 1;
  }

  .all > .wide {
    width: 100%;
  }

  .all > .records {
    width: auto;
  }

  .record {
    align-items: end;
    border-left: 2px solid var(--line-strong);
    display: flex;
    margin-bottom: 0.4rem;
    padding-left: 0.6rem;
  }

  button {
    display: flex;
    margin-top: 0.2rem;
  }
</style>
