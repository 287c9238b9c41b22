<script lang="ts">
  import Icon from '../../../kit/parts/Icon.svelte';
  import IconButton from '../../../kit/parts/IconButton.svelte';
  import MoreLink from '../../../kit/parts/MoreLink.svelte';
  import { inline } from '../../../kit/text/json';
  import { fieldsIn } from '../../../run/facts/form';
  import type { Draft } from '../draft/draft.svelte';
  import Card from '../forms/Card.svelte';
  import { focusLast } from '../forms/focus';
  import Heading from '../forms/Heading.svelte';
  import CaseForm from './CaseForm.svelte';
  import JudgeForm from './JudgeForm.svelte';
  import SpreadsheetDialog from './SpreadsheetDialog.svelte';

  let { draft, onrun }: { draft: Draft; onrun: (place: number) => void } = $props();
  let open = $state<number | null>(null);
  let most = $state(50);
  let isImporting = $state(false);
  let whole: HTMLElement;

  const { root, checker } = $derived(draft);
  const cases = $derived(root.at('cases'));
  const { items } = $derived(cases);
  const hasBundledJudge = $derived(typeof root.at('judge').value === 'string');
  const facts = $derived(
    fieldsIn(
      hasBundledJudge
        ? checker.lastInfo?.facts.parameters
        : checker.lastSound.get(root.at('judge', 'function').text)?.spec.parameters,
    ),
  );
  const knownFacts = $derived(facts.map(({ name }) => name).filter((name) => name !== 'answer'));

  function add() {
    open = items.length;
    most = Math.max(most, items.length + 1);
    cases.append({ prompt: '' });
    void focusLast(whole, 'li');
  }

  function remove(place: number, label: string) {
    open = null;
    void cases.at(place).remove(`the case “${label}”`);
  }
</script>

<section class="stack" bind:this={whole}>
  <Heading title="Cases" about="Each is a question, and its right answer. No lane sees the answer.">
    <button class="button slim" aria-haspopup="dialog" onclick={() => (isImporting = true)}>
      <Icon name="import" />From a spreadsheet
    </button>
    <button class="button slim" onclick={add}><Icon name="plus" />Add a case</button>
  </Heading>
  {#if items.length > 0}
    <ul class="panel rows" aria-label="Cases">
      {#each items.slice(0, most) as item, place (place)}
        {const label = $derived(item.at('title').text || item.at('id').text || `Case ${place + 1}`)}
        {const answer = $derived(item.at('answer').value ?? checker.answers[place] ?? null)}
        <Card
          {label}
          isOpen={open === place}
          ontoggle={() => (open = open === place ? null : place)}
        >
          {#snippet gist()}
            <strong class="one-line">{label}</strong>
            <span class="small muted one-line grow">{item.at('prompt').text}</span>
            {#if answer !== null && answer !== ''}
              <span
                class={[
                  'answer one-line',
                  { muted: !checker.isThorough && !item.at('answer').exists },
                ]}
                title="The right answer"
              >
                <Icon name="result" /> <code class="heavy">{inline(answer)}</code>
              </span>
            {:else if !checker.isThorough && !hasBundledJudge && item.at('facts').exists}
              <span class="small muted">Working it out…</span>
            {/if}
          {/snippet}
          {#snippet actions()}
            <IconButton
              icon="play"
              label="Compare the lanes on {label}"
              onclick={() => onrun(place)}
            />
            <IconButton icon="bin" label="Remove {label}" onclick={() => remove(place, label)} />
          {/snippet}
          <CaseForm {item} {facts} {hasBundledJudge} />
        </Card>
      {/each}
    </ul>
  {/if}
  {#if items.length > most}
    <p><MoreLink total={items.length} noun="case" bind:shown={most} /></p>
  {/if}
</section>

<JudgeForm {draft} />

{#if isImporting}<SpreadsheetDialog
    {draft}
    {knownFacts}
    onclose={() => (isImporting = false)}
  />{/if}

<style>
  strong {
    font-weight: 620;
    max-width: 30%;
  }

  .answer {
    max-width: 25%;
  }
</style>
