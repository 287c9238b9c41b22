<!-- The facts that every lane is judged by. They are also the program's form. -->
<script lang="ts">
  import EarlierFacts from '../../../run/facts/EarlierFacts.svelte';
  import { draftOf, isBlank } from '../../../run/facts/form';
  import FormFields from '../../../run/facts/FormFields.svelte';
  import { hasProgram } from '../../../run/settings/lanes';
  import { getQuestion, getViewer } from '../../../run/state/context';
  import { getLateFacts } from './late-facts.svelte';

  const lateFacts = getLateFacts();
  const question = getQuestion();
  const viewer = getViewer();
  const wasEdited = $derived(
    viewer.turns[0]?.some(
      ({ run }) => run.outcome.question_was_edited && question.matches(run.setup),
    ),
  );
</script>

<section class="panel stack" aria-label="The facts behind the prompt">
  <p class="line small">
    {#if question.scenario && hasProgram(question.scenario)}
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
    <!-- A click may remove a record. -->
    <div role="presentation" oninput={() => lateFacts.edited()} onclick={() => lateFacts.edited()}>
      <FormFields fields={question.fields} bind:draft={question.facts.draft} />
    </div>
  {/if}
  {#if wasEdited}
    <p class="small">They do not hold for a lane below whose question you edited.</p>
  {:else if lateFacts.run}
    <p class="small muted" role="status">
      {#if !lateFacts.outcome}
        The saved runs below are judged by what you type here.
      {:else if lateFacts.outcome.problem}
        The saved runs below are not judged by these facts yet. {lateFacts.outcome.problem.cause}
      {:else}
        The saved runs below have been judged by these facts.
      {/if}
    </p>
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
