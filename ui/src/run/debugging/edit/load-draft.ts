import type { Run, Step } from '../../../api/types';
import type { App } from '../../../app/frame/app.svelte';
import { keepEditor, type Kept } from '../../../kit/state/drafts.svelte';
import { toolsOf } from '../../settings/lanes';
import { StepDraft } from './step-draft.svelte';

/** Gathers what the edits of a step start from, or finds them as they were left. */
export async function loadDraft(step: Step, run: Run, app: App): Promise<Kept<StepDraft>> {
  const { id, setup } = run;
  const scenario = (await app.viewer.scenarios.fetch(run))?.info;
  const tools = scenario ? [...toolsOf(scenario, setup.live_tools.length > 0), scenario.facts] : [];
  const tool = tools.find(({ name }) => name === step.name);
  const isModel = step.action.kind === 'model';
  const call = isModel ? await app.call({ command: 'model_call', run: id, path: step.path }) : null;
  // A step has more to edit once it has its output.
  const key = `step ${id} ${step.path} ${step.paused} ${step.duration_ms}`;
  const kept = keepEditor(key, () => new StepDraft({ step, setup, call, tool }));
  return { ...kept, isRestored: kept.form.edited.length > 0 };
}
