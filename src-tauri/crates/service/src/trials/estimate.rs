//! What trials will take, judged by how the same bots have fared before.

use passlight_engine::Bot;
use passlight_models::Choice;
use passlight_trace::{Price, Result, Run, Totals, Usage};
use serde::Serialize;
use ts_rs::TS;

use super::{Design, Trials};
use crate::running::plan::PlannedLane;

const RUNS_TO_GO_BY: u32 = 50;

/// Whatever has no earlier run to go by is unknown.
#[derive(Debug, Serialize, TS)]
pub struct Estimate {
    pub trials: u32,
    pub runs: u32,
    pub model_calls: Option<u64>,
    /// What the pass limit allows. This one is no guess.
    pub most_model_calls: u64,
    /// In and out together.
    pub tokens: Option<u64>,
    /// In US dollars. Also unknown without a price.
    pub cost: Option<f64>,
    /// Known only from the user's own runs of the same model.
    pub seconds: Option<f64>,
    /// Whether some of it comes from runs of another model, and so is rougher.
    pub is_from_other_models: bool,
    pub notes: Vec<String>,
}

/// What one run of a lane is expected to take.
struct Usual {
    calls: Option<f64>,
    tokens: Option<f64>,
    cost: Option<f64>,
    seconds: Option<f64>,
    is_from_other_models: bool,
}

impl Trials {
    pub fn estimate(&self, design: &Design) -> Result<Estimate> {
        let lanes = self.plan_trial(&self.scenario_of_trials(design)?, &design.request, 0)?.lanes;
        let usual: Vec<Usual> = lanes.iter().map(|lane| self.usual(lane)).collect::<Result<_>>()?;
        let trials = f64::from(design.trials());
        let in_all = |each: fn(&Usual) -> Option<f64>| {
            usual.iter().map(each).sum::<Option<f64>>().map(|for_one| for_one * trials)
        };
        // Local models take turns. A server is taken to keep up with all that it is sent.
        let seconds = if lanes.iter().any(|lane| matches!(lane.model, Some(Choice::Local(_)))) {
            in_all(|lane| lane.seconds)
        } else {
            let slowest = usual.iter().try_fold(0.0, |most, lane| Some(lane.seconds?.max(most)));
            slowest.map(|seconds| seconds * (trials / f64::from(design.at_once())).ceil())
        };
        let most_calls = |lane: &PlannedLane| match lane.bot {
            Bot::Program => 0,
            Bot::Plain => 1,
            _ => u64::from(lane.setup.max_passes),
        };
        Ok(Estimate {
            trials: design.trials(),
            runs: design.runs(),
            model_calls: in_all(|lane| lane.calls).map(|calls| calls.round() as u64),
            most_model_calls: lanes.iter().map(most_calls).sum::<u64>()
                * u64::from(design.trials()),
            tokens: in_all(|lane| lane.tokens).map(|tokens| tokens.round() as u64),
            cost: in_all(|lane| lane.cost),
            seconds,
            is_from_other_models: usual.iter().any(|lane| lane.is_from_other_models),
            notes: design.notes.clone(),
        })
    }

    fn usual(&self, PlannedLane { bot, setup, .. }: &PlannedLane) -> Result<Usual> {
        if !bot.abilities().needs_model {
            let [calls, tokens, cost, seconds] = [Some(0.0); 4];
            return Ok(Usual { calls, tokens, cost, seconds, is_from_other_models: false });
        }
        let is_same_model =
            |run: &Run| (&run.setup.model, &run.setup.base_url) == (&setup.model, &setup.base_url);
        let mut runs = self.library.saved()?.runs_like(setup, RUNS_TO_GO_BY)?;
        let has_own_runs = runs.iter().any(is_same_model);
        if has_own_runs {
            runs.retain(is_same_model);
        }
        for bundled in [&self.library.recorded_trials, &self.library.examples] {
            if runs.is_empty() {
                runs = (**bundled).clone()?.runs_like(setup, RUNS_TO_GO_BY)?;
            }
        }
        let mean = |each: &dyn Fn(Totals) -> Option<f64>| {
            let known: Vec<f64> = runs.iter().filter_map(|run| each(run.totals)).collect();
            (!known.is_empty()).then(|| known.iter().sum::<f64>() / known.len() as f64)
        };
        let cost_at = |price: &Price| {
            let of_run = |Totals { input_tokens, output_tokens, .. }| {
                price.of(Usage { input_tokens, output_tokens, cached_tokens: None })
            };
            // A free model is free with no run to go by.
            mean(&of_run).or(price.of(Usage::default()))
        };
        Ok(Usual {
            calls: mean(&|totals| Some(totals.model_calls.min(setup.max_passes).into())),
            tokens: mean(&|totals| Some((totals.input_tokens? + totals.output_tokens?) as f64)),
            cost: setup.price.as_ref().and_then(cost_at),
            seconds: mean(&|totals| has_own_runs.then_some(totals.working_ms / 1000.0)),
            is_from_other_models: !runs.iter().all(is_same_model),
        })
    }
}
