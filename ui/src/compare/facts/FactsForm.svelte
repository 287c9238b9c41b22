<!-- The facts that every lane is judged by. They are also the program's form. -->
<script lang="ts">
  import type { QuestionForm } from '../../state/question.svelte';
  import EarlierFacts from './EarlierFacts.svelte';
  import { draftOf, isBlank } from './form';
  import FormFields from './FormFields.svelte';

  let { question }: { question: QuestionForm } = $props();
</script>

<section class="panel stack" aria-label="The facts behind the prompt">
  <p class="line small">
    {#if question.scenario?.bots.includes('program')}
      <code><b>{question.scenario.facts.name}</b></code>
    {/if}
    <span class="muted">
      {question.case
        ? 'The facts behind this case. Edit the prompt to give your own.'
        : 'Fill in the facts behind your prompt, and every lane gets a verdict.'}
      No model sees them.
    </span>
    {#if !question.case && !isBlank(question.facts.draft)}
      <button class="link" onclick={() => question.facts.clear()}>Clear the form</button>
    {:else if !question.case && question.facts.hasEarlier}
      <EarlierFacts facts={question.facts} />
    {/if}
  </p>
  {#if question.case}
    <fieldset disabled>
      <FormFields fields={question.fields} draft={draftOf(question.fields, question.case.facts)} />
    </fieldset>
  {:else}
    <FormFields fields={question.fields} bind:draft={question.facts.draft} />
  {/if}
</section>

<style>
  section {
    padding: 0.6rem 0.9rem;
  }

  fieldset :global(.field) {
    background: var(--well);
    border-color: var(--line);
  }
</style>
