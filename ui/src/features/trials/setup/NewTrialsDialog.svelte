<script lang="ts">
  import { untrack } from 'svelte';
  import type { ScenarioInfo, TrialRequest } from '../../../api/types';
  import Dialog from '../../../kit/parts/Dialog.svelte';
  import Segments from '../../../kit/parts/Segments.svelte';
  import Select from '../../../kit/parts/Select.svelte';
  import TextArea from '../../../kit/parts/TextArea.svelte';
  import TextField from '../../../kit/parts/TextField.svelte';
  import { getOverview } from '../../../kit/state/context';
  import { keepForm } from '../../../kit/state/drafts.svelte';
  import { list } from '../../../kit/text/format';
  import ModelSelect from '../../../run/models/ModelSelect.svelte';
  import { addressOf, isLocal } from '../../../run/settings/address';
  import { adding, knownModels, modelsInUse } from '../../../run/settings/shortlist';
  import { defaultTemperature } from '../../../run/settings/temperature';
  import { toDownload } from '../../../run/settings/whereabouts';
  import { scenarioOptions } from '../../setup/scenario-options';
  import { getTrials } from '../state/trials.svelte';
  import EstimateView from './EstimateView.svelte';
  import {
    chosenLanes,
    mayAsk,
    subjectsOf,
    SUGGESTED_TEMPERATURE,
    timesFor,
    toForm,
    toRequest,
    withScenario,
    wouldRepeat,
  } from './form';
  import LaneChoices from './LaneChoices.svelte';

  const APPROVALS = [
    { id: 'deny' as const, title: 'Deny all' },
    { id: 'allow' as const, title: 'Allow all' },
  ];

  interface Props {
    proposal: TrialRequest;
    /** The scenario that was proposed. */
    first: ScenarioInfo;
    onclose: () => void;
  }

  let { proposal, first, onclose }: Props = $props();

  const trials = getTrials();
  const overview = $derived(getOverview());
  const kept = untrack(() => {
    const bots = proposal.settings.lanes.map(({ bot }) => bot);
    const key = `trials ${JSON.stringify([first.id, proposal.questions, bots])}`;
    return keepForm(key, toForm(proposal, first, overview));
  });
  const form = $state(kept.form);

  const scenarioOf = (id: string) => overview.scenarios.find((known) => known.id === id) ?? first;
  const scenario = $derived(scenarioOf(form.scenario));
  const subjects = $derived(subjectsOf(scenario, proposal));
  const questions = $derived(subjects.find(({ id }) => id === form.subject)?.questions ?? []);
  const models = $derived(
    modelsInUse({
      ...proposal.settings,
      model: form.model.spec,
      base_url: form.model.base_url,
      lanes: chosenLanes(form),
    }),
  );
  const hasLocal = $derived(models.some(({ spec }) => isLocal(spec)));
  // The engine gives this to repeated trials on a local model, which would else be copies.
  const unsetTemperature = $derived(
    hasLocal && Number(form.times) !== 1
      ? SUGGESTED_TEMPERATURE
      : String(defaultTemperature(form.model.spec) ?? 'the model’s'),
  );
  // Earlier trials may have run on a model that is no longer in the pickers.
  const withProposed = $derived({
    ...overview,
    settings: adding(overview, addressOf(proposal.settings)),
  });

  const read = () => toRequest(form, questions, proposal.settings);

  function ask(change: Partial<typeof form>) {
    const before = questions.length;
    Object.assign(form, change);
    form.times = timesFor(form.times, before, questions.length);
  }

  function chooseModel(model: typeof form.model | null) {
    form.model = model ?? form.model;
    if (hasLocal && !form.temperature.trim()) form.temperature = SUGGESTED_TEMPERATURE;
  }
</script>

<Dialog
  title="New trials"
  subtitle="One run is an anecdote. Run the lanes many times, each time with a new seed."
  action={{ label: 'Start trials', run: async () => trials.start(read()) }}
  steady
  {kept}
  {onclose}
>
  <div class="fields">
    <Select
      label="Scenario"
      inForm
      options={scenarioOptions(overview.scenarios)}
      value={form.scenario}
      onchoose={(id) => ask(withScenario(form, scenarioOf(id), overview))}
    />
    <Select
      label="Case"
      inForm
      options={subjects}
      value={form.subject}
      onchoose={(subject) => ask({ subject })}
    />
  </div>
  <LaneChoices {scenario} bind:lanes={form.lanes} />
  <ModelSelect
    models={knownModels(withProposed)}
    withoutYou
    value={form.model}
    onchoose={chooseModel}
  />
  <div class="stack tight">
    <div class="fields">
      <TextField
        label={questions.length > 1 ? 'Trials a case' : 'Trials'}
        bind:value={form.times}
      />
      <TextField label="Temperature" placeholder={unsetTemperature} bind:value={form.temperature} />
      <TextField label="At once" placeholder={hasLocal ? '1' : '4'} bind:value={form.atOnce} />
      <TextField label="First seed" placeholder="drawn" bind:value={form.seed} />
    </div>
    {#if wouldRepeat(proposal.settings) && form.temperature === SUGGESTED_TEMPERATURE}
      <p class="small muted">
        The temperature is {SUGGESTED_TEMPERATURE}, since at 0 every trial would be the same.
      </p>
    {/if}
  </div>
  {#if scenario.needs_approval.length > 0}
    <div class="entry approvals">
      <p class="small muted">
        Nobody is asked during trials, and calls of {list(scenario.needs_approval)} need approval.
      </p>
      <Segments label="Approvals" options={APPROVALS} bind:value={form.approvals} />
    </div>
  {/if}
  {#if mayAsk(form, scenario)}
    <TextArea
      label="Answers to an agent’s questions"
      placeholder="One on each line. A further question ends the run without a verdict."
      bind:value={form.answers}
    />
  {/if}
  <EstimateView {read} download={toDownload(models, overview)} />
</Dialog>

<style>
  .approvals {
    align-items: center;
  }

  .tight {
    gap: 0.3rem;
  }
</style>
