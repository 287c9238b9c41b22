//! One run of a set of trials, cut down to what is counted and plotted.

use passlight_trace::{Comparison, Grade, Outcome, Status, StopReason, TrialRun};
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Mark {
    pub run: String,
    pub comparison: String,
    /// These three count from 0. The trials take the cases in turn.
    pub trial: u32,
    pub case: u32,
    pub lane: u32,
    pub seed: Option<u32>,
    pub result: TrialResult,
    /// Whether the user gave that result.
    pub decided_by_user: bool,
    /// The value that the reply commits to, or without a verdict its beginning. `None` if it has none.
    pub answer: Option<String>,
    pub stop_reason: Option<StopReason>,
    /// Why it failed.
    pub error: Option<String>,
    pub model_calls: u32,
    pub tool_calls: u32,
    /// In and out together.
    pub tokens: Option<u64>,
    pub working_ms: f64,
    /// In US dollars.
    pub cost: Option<f64>,
    /// Its place among its lane's routes, if it finished.
    pub route: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum TrialResult {
    Correct,
    /// Also a run that gave no answer within its limits.
    Wrong,
    /// The reply can be read in more than one way, and the user has not decided.
    Unclear,
    /// The answer exists only in sample data that the lane cannot reach.
    Ungrounded,
    /// It finished without a verdict.
    Unjudged,
    /// The server or the model broke down. That says nothing of the design.
    Failed,
    /// Still running, or stopped.
    Unfinished,
}

impl TrialResult {
    fn of(outcome: &Outcome) -> Self {
        match (outcome.status, outcome.verdict.as_ref().map(|verdict| verdict.grade)) {
            (Status::Finished, Some(Grade::Correct)) => Self::Correct,
            (Status::Finished, Some(Grade::Wrong)) => Self::Wrong,
            (Status::Finished, Some(Grade::Unclear)) => Self::Unclear,
            (Status::Finished, Some(Grade::Ungrounded)) => Self::Ungrounded,
            (Status::Finished, None) => Self::Unjudged,
            (Status::Failed, _) => Self::Failed,
            (Status::Running | Status::Cancelled | Status::Interrupted, _) => Self::Unfinished,
        }
    }

    pub fn is_finished(self) -> bool {
        !matches!(self, Self::Failed | Self::Unfinished)
    }
}

impl Mark {
    pub(super) fn of(
        TrialRun { slot, run, .. }: &TrialRun,
        cases: u32,
        route: Option<u32>,
    ) -> Self {
        let (outcome, totals) = (&run.outcome, run.totals);
        let answer = match outcome.verdict.as_ref().and_then(|verdict| verdict.checks.first()) {
            Some(main_check) if !main_check.unclear => main_check.found.as_deref(),
            _ => outcome.answer.as_deref(),
        };
        Self {
            run: run.id.clone(),
            comparison: run.comparison.clone(),
            trial: slot.number,
            case: slot.number % cases,
            lane: slot.lane,
            seed: run.setup.seed,
            result: TrialResult::of(outcome),
            decided_by_user: outcome.verdict.as_ref().is_some_and(|it| it.decided_by_user),
            answer: answer.map(Comparison::title_from),
            stop_reason: outcome.stop_reason,
            error: outcome.error.as_ref().map(|error| error.cause.clone()),
            model_calls: totals.model_calls,
            tool_calls: totals.tool_calls,
            tokens: totals
                .input_tokens
                .zip(totals.output_tokens)
                .map(|(read, written)| read + written),
            working_ms: totals.working_ms,
            cost: totals.cost,
            route,
        }
    }
}
