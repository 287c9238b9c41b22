// What the dialog for new trials begins with.

import type {
  Question,
  ScenarioInfo,
  Settings,
  TrialReport,
  TrialRequest,
} from '../../../api/types';
import { lanesOf } from '../../../run/settings/lanes';
import type { QuestionForm } from '../../../run/state/question.svelte';

/** A few more than the 16 with which two flawless lanes can be called equal. */
const USUAL_TRIALS = 20;

export function usualTimes(cases: number): number {
  return Math.ceil(USUAL_TRIALS / Math.max(1, cases));
}

/** Throws a Problem if the facts of a free prompt cannot be read. */
export function likeCompare(form: QuestionForm, settings: Settings): TrialRequest {
  const { scenario, question } = form.toRequest(false);
  const firstCase: Question = { kind: 'case', id: null };
  return usualTrials(scenario, [form.prompt.trim() ? question : firstCase], settings);
}

/** Every case, in the lanes that the scenario suggests. */
export function ofScenario(scenario: ScenarioInfo, settings: Settings): TrialRequest {
  const questions = scenario.cases.map(({ id }): Question => ({ kind: 'case', id }));
  const lanes = lanesOf(scenario.suggested_bots, settings.lanes);
  return usualTrials(scenario.id, questions, { ...settings, lanes });
}

function usualTrials(scenario: string, questions: Question[], settings: Settings): TrialRequest {
  const times = usualTimes(questions.length);
  return { scenario, questions, times, settings, at_once: null, allows_calls: false, answers: [] };
}

/** With new seeds. The bundled trials are run on the user's own model. */
export function likeEarlier({ request, is_recorded }: TrialReport, own: Settings): TrialRequest {
  const { lanes, temperature } = request.settings;
  if (is_recorded) return { ...request, at_once: null, settings: { ...own, lanes, temperature } };
  return { ...request, settings: { ...request.settings, seed: null } };
}
