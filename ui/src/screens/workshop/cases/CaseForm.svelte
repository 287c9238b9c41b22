<script lang="ts">
  import { count } from '../../../kit/text/format';
  import type { FormField } from '../../../run/facts/form';
  import type { Spot } from '../draft/spot';
  import Entry from '../forms/Entry.svelte';
  import { ANSWER, factFormat } from '../forms/formats';

  interface Props {
    item: Spot;
    /** Those that the judge takes. */
    facts: FormField[];
    hasBundledJudge: boolean;
  }

  let { item, facts, hasBundledJudge }: Props = $props();

  const given = $derived(item.at('facts'));
  // One that the judge does not take is shown too, so that it can be emptied.
  const names = $derived([...new Set([...facts.map(({ name }) => name), ...given.keys])]);
  const followUps = $derived(item.at('follow_ups').items.length);
</script>

<Entry label="Prompt" spot={item.at('prompt')} rows={2} required />
<div class="fields">
  {#if !hasBundledJudge || item.at('answer').exists}
    <Entry
      label="Right answer"
      spot={item.at('answer')}
      format={ANSWER}
      placeholder={facts.length > 0 ? 'worked out from the facts' : ''}
      hint="Such as 12.5, Lisbon, true or [3, 4]."
    />
  {/if}
  <Entry label="Title" spot={item.at('title')} />
  <Entry label="Kind" spot={item.at('kind')} hint="Trials give a score for each kind." />
  <Entry label="Id" spot={item.at('id')} code hint="The command line names the case by this." />
</div>
{#if names.length > 0}
  <fieldset class="titled">
    <legend class="small">
      <b>Facts</b> <span class="muted">The judge gets these. No model sees them.</span>
    </legend>
    <div class="fields wrapping">
      {#each names as name (name)}
        {const fact = $derived(facts.find((known) => known.name === name))}
        {const isJson = $derived(fact?.kind === 'json' || fact?.kind === 'records')}
        <Entry
          label={name}
          spot={given.at(name)}
          format={factFormat(fact)}
          rows={isJson ? 1 : undefined}
          code={isJson}
          placeholder={fact?.fallback || (isJson ? 'JSON' : fact?.choices.join(', '))}
          hint={fact?.description}
        />
      {/each}
    </div>
  </fieldset>
{/if}
{#if followUps > 0}
  <p class="small muted">It has {count(followUps, 'follow-up')}, to edit in scenario.toml.</p>
{/if}
