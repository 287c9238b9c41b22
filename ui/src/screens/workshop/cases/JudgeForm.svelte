<!-- How a lane's reply is held against a case's right answer. -->
<script lang="ts">
  import { asOption } from '../../../kit/text/names';
  import type { Draft } from '../draft/draft.svelte';
  import Choice from '../forms/Choice.svelte';
  import Entry from '../forms/Entry.svelte';
  import { ANY_VALUE } from '../forms/formats';
  import Heading from '../forms/Heading.svelte';
  import { definitionsIn } from '../tools/caret';

  const COMPARISONS = [
    { id: '', title: 'By the answer’s type' },
    { id: 'number', title: 'As a number' },
    { id: 'contains', title: 'The reply contains it' },
    { id: 'exact', title: 'The reply is exactly it' },
  ];

  let { draft }: { draft: Draft } = $props();

  const judge = $derived(draft.root.at('judge'));
  const functions = $derived([
    ...new Set(definitionsIn(draft.python.text).map(({ name }) => name)),
  ]);
</script>

<section class="stack" aria-label="How to judge">
  <Heading
    title="How to judge"
    about="A case’s own answer counts first. Otherwise a function works it out from the case’s facts."
  />
  {#if typeof judge.value === 'string'}
    <p>
      It has the judge of the bundled scenario <code>{judge.text}</code>, which goes by the facts.
      <button class="link" onclick={() => judge.remove('the bundled judge')}>
        Judge it my own way
      </button>
    </p>
  {:else}
    <div class="judge">
      <Choice
        label="Function for the right answer"
        spot={judge.at('function')}
        options={[{ id: '', title: 'None' }, ...functions.map(asOption)]}
      />
      <Choice label="Compare" spot={judge.at('compare')} options={COMPARISONS} />
      <Entry label="Label" spot={judge.at('label')} placeholder="Answer" />
      <Entry label="Unit" spot={judge.at('unit')} />
      <Entry label="Tolerance" spot={judge.at('tolerance')} format={ANY_VALUE} />
    </div>
  {/if}
</section>

<style>
  .judge {
    align-items: end;
    display: grid;
    gap: var(--gap);
    grid-template-columns: repeat(2, minmax(0, 2fr)) repeat(3, minmax(0, 1fr));
  }
</style>
