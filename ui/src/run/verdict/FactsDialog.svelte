<!-- Asks for the facts behind a prompt that has been run, and has its runs judged by them. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { refuse } from '../../api/problem';
  import type { Run, ScenarioInfo } from '../../api/types';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import { keepForm } from '../../kit/state/drafts.svelte';
  import { clipped } from '../../kit/text/format';
  import { draftOf, factsOf, fieldsIn, isBlank } from '../facts/form';
  import FormFields from '../facts/FormFields.svelte';
  import { getQuestion, getVerdicts } from '../state/context';

  const LONGEST_PROMPT = 600;

  interface Props {
    run: Run;
    /** The one whose judge will be asked. */
    scenario: ScenarioInfo;
    onclose: () => void;
  }

  let { run, scenario, onclose }: Props = $props();

  const question = getQuestion();
  const verdicts = getVerdicts();
  const fields = $derived(fieldsIn(scenario.facts.parameters));
  const kept = untrack(() =>
    keepForm(`facts ${run.comparison} ${run.setup.turn}`, {
      draft: draftOf(fields, run.setup.facts),
    }),
  );
  const { form } = kept;

  async function judge() {
    if (isBlank(form.draft)) refuse('The form is empty.', 'Fill it in.');
    const [judged, facts] = [run, factsOf(fields, form.draft)];
    await verdicts.judge(judged, facts);
    // The next run of this prompt is judged by them too.
    if (judged.setup.turn === 0 && question.matches(judged.setup))
      question.facts.replace(draftOf(question.fields, facts));
  }
</script>

<Dialog
  title="The facts behind this {run.setup.turn > 0 ? 'follow-up' : 'prompt'}"
  subtitle={clipped(run.setup.prompt, LONGEST_PROMPT)}
  action={{ label: 'Judge the runs', run: judge }}
  {kept}
  {onclose}
>
  <FormFields {fields} roomy bind:draft={form.draft} />
  <p class="small muted">
    {#if run.setup.turn > 0}Give all the facts as they stand after the follow-up.{/if}
    Every lane’s saved answer is held against them. No model is asked again.
  </p>
</Dialog>
