import type { Run, Step } from '../../api/types';
import { toolsOf } from '../../setup/lanes';
import type { App } from '../../state/app.svelte';
import { StepDraft } from './step-draft.svelte';

/** Gathers what the edits of a step start from. A model's stack has to be fetched. */
export async function loadDraft(step: Step, run: Run, app: App): Promise<StepDraft> {
  const { id, setup } = run;
  const scenario = (await app.viewer.scenarios.fetch(run))?.info;
  const tools = scenario ? [...toolsOf(scenario, setup.live_tools.length > 0), scenario.facts] : [];
  const tool = tools.find(({ name }) => name === step.name);
  const isModel = step.action.kind === 'model';
  const call = isModel ? await app.call({ command: 'model_call', run: id, path: step.path }) : null;
  return new StepDraft({ step, setup, call, tool });
}
