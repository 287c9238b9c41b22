//! What a set of trials is to run. It is saved with the set, so that they can go on another day.

use std::sync::Arc;

use passlight_classroom::trials::{TrialCase, TrialLane};
use passlight_engine::{Case, Scenario};
use passlight_models::Choice;
use passlight_trace::{Comparison, Problem, Result, Snapshot};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Trials;
use crate::running::plan::{Plan, PlannedLane};
use crate::running::requests::Question;
use crate::settings::Settings;

const MOST_TRIALS: u64 = 10_000;
const MOST_AT_ONCE: u32 = 32;
/// Few enough for the rate limits of a new account.
const USUALLY_AT_ONCE: u32 = 4;
const USUAL_TEMPERATURE: f64 = 0.7;

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct TrialRequest {
    pub scenario: String,
    pub questions: Vec<Question>,
    /// How many trials each question gets.
    pub times: u32,
    /// Trial number `n` gets `seed + n`. Without a seed, one is drawn. Live tools are always off.
    /// Without a temperature, repeated trials on a local model get 0.7.
    pub settings: Settings,
    /// How many trials run at once. `None` is 4, or 1 with a local model.
    pub at_once: Option<u32>,
    /// Nobody is asked during trials. Calls that need approval are all allowed, or all denied.
    pub allows_calls: bool,
    /// What each run's questions get, in order. A further question ends the run without a verdict.
    pub answers: Vec<String>,
}

/// A request that has been checked, and in which nothing is left to chance.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Design {
    pub(super) request: TrialRequest,
    pub(super) title: String,
    pub(super) scenario_version: String,
    /// So that every trial runs the same scenario, whatever becomes of its folder.
    pub(super) snapshot: Option<Snapshot>,
    pub(super) cases: Vec<TrialCase>,
    pub(super) lanes: Vec<TrialLane>,
    /// What to know before trusting the results.
    pub(super) notes: Vec<String>,
}

impl Trials {
    pub fn design(&self, mut request: TrialRequest) -> Result<Design> {
        check_counts(&request)?;
        let scenario = &self.scenarios.named(&request.scenario)?;
        let settings = &mut request.settings;
        (settings.live, settings.shortlist) = Default::default();
        // Short, so that people can type it.
        settings.seed.get_or_insert_with(|| uuid::Uuid::new_v4().as_fields().0 % 1_000_000);

        let mut cases = Vec::new();
        for (question, number) in request.questions.iter().zip(0..) {
            self.plan_trial(scenario, &request, number)?;
            cases.push(case_of(question, scenario)?);
        }
        let lanes = self.plan_trial(scenario, &request, 0)?.lanes;
        if lanes.iter().any(|lane| lane.model == Some(Choice::You)) {
            return Err(Problem::new(
                "Trials run unattended, so you cannot be the model.",
                "Choose a real one.",
            ));
        }
        let is_local = |lane: &PlannedLane| matches!(lane.model, Some(Choice::Local(_)));
        // Copies of one run are no evidence, however many there are.
        let would_repeat = |lane: &PlannedLane| is_local(lane) && lane.setup.temperature.is_none();
        if request.times > 1 && lanes.iter().any(would_repeat) {
            request.settings.temperature = Some(USUAL_TEMPERATURE);
            return self.design(request);
        }
        request.at_once.get_or_insert(if lanes.iter().any(is_local) { 1 } else { USUALLY_AT_ONCE });
        let subject = match cases.as_slice() {
            [only] => only.title.clone(),
            all => format!("{} cases", all.len()),
        };
        Ok(Design {
            title: format!("{}: {subject}", scenario.title),
            scenario_version: scenario.version.clone(),
            snapshot: Some(scenario.snapshot.clone()),
            notes: notes(&request, !self.scenarios.mcp.guarded_tools(scenario).is_empty(), &lanes),
            lanes: titled(&lanes),
            cases,
            request,
        })
    }

    pub(super) fn scenario_of_trials(&self, design: &Design) -> Result<Arc<Scenario>> {
        self.scenarios.as_kept(&design.request.scenario, design.snapshot.clone())
    }

    /// The trials take the questions in turn, so that a set that is stopped early has covered them evenly.
    pub(super) fn plan_trial(
        &self,
        scenario: &Arc<Scenario>,
        request: &TrialRequest,
        number: u32,
    ) -> Result<Plan> {
        let mut settings = request.settings.clone();
        let seeds =
            settings.lanes.iter_mut().map(|lane| &mut lane.seed).chain([&mut settings.seed]);
        seeds.flatten().for_each(|seed| *seed = seed.wrapping_add(number));
        let question = request.questions[number as usize % request.questions.len()].clone();
        self.runner.plan_with(scenario, question, &settings)
    }
}

impl Design {
    pub fn trials(&self) -> u32 {
        self.request.times * self.cases.len() as u32
    }

    pub fn runs(&self) -> u32 {
        self.trials() * self.lanes.len() as u32
    }

    pub(super) fn at_once(&self) -> u32 {
        self.request.at_once.unwrap_or(1)
    }
}

fn check_counts(request: &TrialRequest) -> Result<()> {
    let trials = u64::from(request.times) * request.questions.len() as u64;
    if request.questions.is_empty() {
        Err(Problem::new("No case is chosen.", "Choose at least one."))
    } else if !(1..=MOST_TRIALS).contains(&trials) {
        Err(Problem::new(
            "The number of trials is out of range.",
            format!("Choose at least 1, and at most {MOST_TRIALS} over all cases."),
        ))
    } else if request.at_once.is_some_and(|count| !(1..=MOST_AT_ONCE).contains(&count)) {
        Err(Problem::new(
            "The number of trials at once is out of range.",
            format!("Choose from 1 to {MOST_AT_ONCE}."),
        ))
    } else {
        Ok(())
    }
}

fn case_of(question: &Question, scenario: &Scenario) -> Result<TrialCase> {
    Ok(match question {
        Question::Case { id } => {
            let Case { id, title, prompt, kind, .. } = scenario.case(id.as_deref())?;
            TrialCase {
                id: Some(id.clone()),
                title: title.clone(),
                prompt: prompt.clone(),
                kind: kind.clone(),
            }
        }
        Question::Prompt { text, .. } => TrialCase {
            id: None,
            title: Comparison::title_from(text),
            prompt: text.clone(),
            kind: None,
        },
    })
}

/// Lanes of the same bot get a letter each.
fn titled(lanes: &[PlannedLane]) -> Vec<TrialLane> {
    let with_title = |(place, lane): (usize, &PlannedLane)| {
        let alike =
            |lanes: &[PlannedLane]| lanes.iter().filter(|other| other.bot == lane.bot).count();
        let mut title = lane.bot.title().to_owned();
        if alike(lanes) > 1 {
            title.extend([' ', char::from(b'A' + alike(&lanes[..place]) as u8)]);
        }
        TrialLane { bot: lane.bot.id().into(), title, model: lane.setup.model.clone() }
    };
    lanes.iter().enumerate().map(with_title).collect()
}

fn notes(request: &TrialRequest, needs_approval: bool, lanes: &[PlannedLane]) -> Vec<String> {
    let repeats = |lane: &PlannedLane| lane.setup.temperature == Some(0.0);
    let lacks_facts =
        |question: &Question| matches!(question, Question::Prompt { facts: None, .. });
    let denies = needs_approval && !request.allows_calls;
    [
        (
            request.times > 1 && lanes.iter().any(repeats),
            "At temperature 0 the model takes its likeliest token every time, so the trials of a case \
             will repeat, and the intervals look surer than they are. Try 0.7.",
        ),
        (
            request.questions.iter().any(lacks_facts),
            "A prompt without its facts gets no verdict, so only the spread of its runs is shown.",
        ),
        (denies, "Calls that need approval are denied, and a run with a denied call gets no verdict."),
    ]
    .into_iter()
    .filter(|(applies, _)| *applies)
    .map(|(_, note)| note.into())
    .collect()
}
