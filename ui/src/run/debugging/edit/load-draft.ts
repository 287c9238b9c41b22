import type { Call } from '../../../api/call';
import type { Run, Step } from '../../../api/types';
import { keepEditor, type Kept } from '../../../kit/state/drafts.svelte';
import { toolsOf } from '../../settings/lanes';
import type { RunScenarios } from '../../state/run-scenarios';
import { StepDraft } from './step-draft.svelte';

/** Gathers what the edits of a step start from, or finds them as they were left. */
export async function loadDraft(
  step: Step,
  run: Run,
  scenarios: RunScenarios,
  call: Call,
): Promise<Kept<StepDraft>> {
  const { id, setup } = run;
  const scenario = (await scenarios.fetch(run))?.info;
  const tools = scenario ? [...toolsOf(scenario, setup.live_tools.length > 0), scenario.facts] : [];
  const tool = tools.find(({ name }) => name === step.name);
  const isModel = step.action.kind === 'model';
  const sent = isModel ? await call({ command: 'model_call', run: id, path: step.path }) : null;
  // A step has more to edit once it has its output.
  const key = `step ${id} ${step.path} ${step.paused} ${step.duration_ms}`;
  const kept = keepEditor(key, () => new StepDraft({ step, setup, call: sent, tool }));
  return { ...kept, isRestored: kept.form.edited.length > 0 };
}
