// New trials as they are typed.

import { abilitiesOf } from '../../../api/abilities';
import { refuse } from '../../../api/problem';
import type {
  LaneSettings,
  ModelAddress,
  Overview,
  Question,
  ScenarioInfo,
  Settings,
  TrialRequest,
} from '../../../api/types';
import { decimal, optional, whole } from '../../../kit/text/typed';
import { addressOf, isLocal } from '../../../run/settings/address';
import { inSpectrumOrder, lanesFor, newLane } from '../../../run/settings/lanes';
import { modelsInUse } from '../../../run/settings/shortlist';
import { usualTimes } from '../state/proposals';

export const SUGGESTED_TEMPERATURE = '0.7';

type Stock = Pick<Overview, 'bots'>;

export interface TrialForm {
  scenario: string;
  /** The id of one of `subjectsOf`. */
  subject: string;
  /** Every bot of the scenario is offered. */
  lanes: { lane: LaneSettings; runs: boolean }[];
  model: ModelAddress;
  times: string;
  temperature: string;
  atOnce: string;
  seed: string;
  approvals: 'allow' | 'deny';
  /** One on each line. */
  answers: string;
}

interface TrialSubject {
  id: string;
  title: string;
  questions: Question[];
}

const idOfCase = (id: string | undefined) => `case ${id}`;

/** What can be asked: a case, all of them, or the free prompt that was proposed. */
export function subjectsOf(scenario: ScenarioInfo, proposal: TrialRequest): TrialSubject[] {
  const subjects: TrialSubject[] = scenario.cases.map(({ id, title }) => ({
    id: idOfCase(id),
    title,
    questions: [{ kind: 'case', id }],
  }));
  if (subjects.length > 1) {
    const questions = subjects.flatMap((subject) => subject.questions);
    subjects.push({ id: 'all', title: `All ${subjects.length} cases`, questions });
  }
  if (proposal.scenario === scenario.id && proposal.questions[0]?.kind === 'prompt')
    subjects.push({ id: 'prompt', title: 'Your free prompt', questions: proposal.questions });
  return subjects;
}

/** Whether the shared temperature may be 0, at which every trial of a case is the same. */
export function wouldRepeat(settings: Settings): boolean {
  if (settings.temperature !== null) return settings.temperature === 0;
  return modelsInUse(settings).some(({ spec }) => isLocal(spec));
}

function offered(lanes: LaneSettings[], scenario: ScenarioInfo, { bots }: Stock) {
  const others = scenario.bots.filter((bot) => !lanes.some((lane) => lane.bot === bot));
  const all = inSpectrumOrder([...lanes, ...others.map(newLane)], bots);
  return all.map((lane) => ({ lane, runs: lanes.includes(lane) }));
}

export function toForm(proposal: TrialRequest, scenario: ScenarioInfo, stock: Stock): TrialForm {
  const { questions, settings } = proposal;
  const [first] = questions;
  const only = first?.kind === 'case' ? idOfCase(first.id ?? scenario.cases[0]?.id) : 'prompt';
  return {
    scenario: scenario.id,
    subject: questions.length > 1 ? 'all' : only,
    lanes: offered(settings.lanes, scenario, stock),
    model: addressOf(settings),
    times: String(proposal.times),
    temperature: wouldRepeat(settings) ? SUGGESTED_TEMPERATURE : String(settings.temperature ?? ''),
    atOnce: String(proposal.at_once ?? ''),
    seed: String(settings.seed ?? ''),
    approvals: proposal.allows_calls ? 'allow' : 'deny',
    answers: proposal.answers.join('\n'),
  };
}

/** What changes with the scenario. Ticked lanes stay, if it has their bots. */
export function withScenario(form: TrialForm, scenario: ScenarioInfo, stock: Stock) {
  return {
    scenario: scenario.id,
    subject: idOfCase(scenario.cases[0]?.id),
    lanes: offered(lanesFor(chosenLanes(form), scenario), scenario, stock),
  };
}

/** The usual number of trials is spread over the cases. One that the user typed stays. */
export function timesFor(typed: string, casesBefore: number, cases: number): string {
  return typed === String(usualTimes(casesBefore)) ? String(usualTimes(cases)) : typed;
}

export function chosenLanes({ lanes }: TrialForm): LaneSettings[] {
  return lanes.filter(({ runs }) => runs).map(({ lane }) => lane);
}

/** Only an agent that stops by the done flag can ask the user. */
export function mayAsk(form: TrialForm, scenario: ScenarioInfo): boolean {
  return chosenLanes(form).some(
    ({ bot, switches }) =>
      abilitiesOf(bot).makes_tool_calls &&
      (switches.stop_rule ?? scenario.stop_rule) === 'done-flag',
  );
}

/** Throws a Problem for what cannot be read. What the form does not hold comes from `settings`. */
export function toRequest(
  form: TrialForm,
  questions: Question[],
  settings: Settings,
): TrialRequest {
  const lanes = chosenLanes(form);
  if (lanes.length === 0) refuse('No lane is ticked.', 'Tick at least one.');
  const lacksFacts = questions.some((question) => question.kind === 'prompt' && !question.facts);
  if (lacksFacts && lanes.some(({ bot }) => !abilitiesOf(bot).needs_model))
    refuse('A program cannot read a prompt.', 'Give its facts in Compare, or untick Program.');
  return {
    scenario: form.scenario,
    questions,
    times: whole('number of trials', form.times),
    settings: {
      ...settings,
      model: form.model.spec,
      base_url: form.model.base_url,
      temperature: optional(decimal, 'temperature', form.temperature),
      seed: optional(whole, 'first seed', form.seed),
      lanes,
    },
    at_once: optional(whole, 'number of trials at once', form.atOnce),
    allows_calls: form.approvals === 'allow',
    answers: form.answers.split('\n').flatMap((line) => line.trim() || []),
  };
}
