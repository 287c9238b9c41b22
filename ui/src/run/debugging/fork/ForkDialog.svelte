<script lang="ts">
  import { untrack } from 'svelte';
  import Dialog from '../../../kit/parts/Dialog.svelte';
  import Segments from '../../../kit/parts/Segments.svelte';
  import TaskStatus from '../../../kit/parts/TaskStatus.svelte';
  import { getCall, getCatalog, getOverview, getProblems } from '../../../kit/state/context';
  import { keepForm, together, type Kept } from '../../../kit/state/drafts.svelte';
  import { Task } from '../../../kit/state/task.svelte';
  import { titleOf } from '../../../kit/text/format';
  import { fieldsIn } from '../../facts/form';
  import { getRunner, getViewer } from '../../state/context';
  import type { ForkPoint } from '../../state/forks';
  import { isImported } from '../../story/imported';
  import { trailTitle } from '../../story/trail';
  import { narrate } from '../../story/words/narrate';
  import EditFields from '../edit/EditFields.svelte';
  import { titleOfEdit } from '../edit/kinds';
  import { loadDraft } from '../edit/load-draft';
  import NextModel from '../edit/NextModel.svelte';
  import OtherEdits from '../edit/OtherEdits.svelte';
  import type { StepDraft } from '../edit/step-draft.svelte';
  import { ForkForm, type Choice } from './fork-form.svelte';
  import ForkLimits from './ForkLimits.svelte';
  import ForkWarnings from './ForkWarnings.svelte';
  import NewPrompt from './NewPrompt.svelte';
  import ScenarioChoice from './ScenarioChoice.svelte';
  import { WHAT_IFS } from './what-if';

  let { point, onclose }: { point: ForkPoint; onclose: () => void } = $props();

  const call = getCall();
  const catalog = getCatalog();
  const runner = getRunner();
  const viewer = getViewer();
  const { inBackground } = getProblems();
  const overview = $derived(getOverview());

  const { run, moment, whatIf } = untrack(() => point);
  const then = $derived(viewer.scenarios.of(run)?.info);
  const now = $derived(overview.scenarios.find(({ id }) => id === run.setup.scenario));
  const scenarioFor = (usesCurrent: boolean) => (usesCurrent ? now : then);
  // It is made again if the run's scenario is still on its way when the dialog opens.
  const kept = $derived(
    keepForm(
      `fork ${run.id} ${moment?.key} ${whatIf}`,
      new ForkForm(
        untrack(() => point),
        (usesCurrent) => fieldsIn(scenarioFor(usesCurrent)?.facts.parameters),
      ),
      ['choice', 'model', 'prompt', 'facts', 'limits', 'usesCurrentScenario'],
    ),
  );
  const { form } = $derived(kept);
  const { step, choices } = untrack(() => form);
  const continues = isImported(run.setup);
  const [title, label] = continues
    ? ['Continue from this model call', 'Continue']
    : moment
      ? ['Fork from this step', 'Fork']
      : ['Resume this run', 'Resume'];

  const loading = new Task<Kept<StepDraft>>();
  const draft = $derived(loading.value?.form ?? null);
  if (step && choices.length > 1)
    void untrack(() => loading.run(() => loadDraft(step, run, viewer.scenarios, call)));

  // The scenario's folder may have been changed in another editor.
  untrack(() => {
    if (run.setup.snapshot && now?.folder !== null) inBackground(catalog.refresh());
  });

  const place = $derived(
    [
      titleOf(run.setup.bot, overview.bots),
      moment && trailTitle(moment.trail),
      moment && narrate(moment, run).label,
    ]
      .filter(Boolean)
      .join(' › '),
  );

  function titleOfChoice(choice: Choice): string {
    if (continues) return choice === 'again' ? 'As it was sent' : 'Edit the messages';
    if (choice === 'prompt') return run.setup.model === null ? 'Form' : 'Prompt';
    if (choice === 'again' || choice === 'resume' || choice === 'what-if' || !step)
      return 'Just run again';
    return titleOfEdit(choice, step);
  }
</script>

<Dialog
  {title}
  steady
  subtitle={place}
  action={{ label, run: () => runner.fork(form.read(draft)) }}
  kept={together(kept, loading.value)}
  {onclose}
>
  {#if choices.length > 1}
    <Segments
      label="What to change"
      options={choices.map((id) => ({ id, title: titleOfChoice(id) }))}
      bind:value={form.choice}
    />
  {/if}
  {#if draft}<OtherEdits {draft} shown={form.choice} />{/if}
  {#if form.choice === 'resume'}
    <p>Every step that had ended is replayed, and the run goes on from there.</p>
  {:else if form.choice === 'what-if'}
    {#if whatIf}<p><b class="bold">{WHAT_IFS[whatIf].title}.</b> {WHAT_IFS[whatIf].detail}</p>{/if}
  {:else if form.choice === 'again' && continues}
    <p>
      The model below gets the messages and the tools of this call, and Passlight’s own agent loop
      goes on from its reply.
    </p>
  {:else if form.choice === 'again'}
    <p>This step and all after it run afresh, on the model below.</p>
  {:else if form.choice === 'prompt'}
    <NewPrompt {form} />
  {:else}
    <TaskStatus task={loading} />
    {#if draft}<EditFields {draft} kind={form.choice} occasion="fork" />{/if}
  {/if}

  <NextModel setup={run.setup} bind:model={form.model} />
  {#if continues || run.setup.model !== null}<ForkLimits {form} settings={overview.settings} />{/if}
  <ScenarioChoice {form} />
  <ForkWarnings
    scenario={scenarioFor(form.usesCurrentScenario)}
    setup={run.setup}
    replays={moment?.kind !== 'prompt'}
  />
</Dialog>
