//! Plans a run that goes on from a model call of an imported one.

use passlight_engine::{Bot, Midway, Start};
use passlight_trace::{Edit, ForkKind, Parent, Problem, Recording, Result, Run, Setup};

use super::Runner;
use super::plan::{Plan, Target};
use super::requests::{ForkChange, ForkRequest};
use crate::settings::Settings;

impl Runner {
    pub(crate) fn plan_continuation(
        &self,
        request: ForkRequest,
        parent: &Run,
        recording: &Recording,
        title: &str,
    ) -> Result<Plan> {
        let (path, edited) = match request.change {
            ForkChange::Again { step } => (step, None),
            ForkChange::Edit { step, edit: Edit::Messages { messages } } => (step, Some(messages)),
            _ => {
                return Err(Problem::new(
                    "An imported run has no program to replay.",
                    "Continue it from a model call. You can edit that call's messages.",
                ));
            }
        };
        let missing = || {
            Problem::new(format!("That run has no step {path}."), "Choose one of its model calls.")
        };
        let step = &recording.at(&path).ok_or_else(missing)?.step;
        let midway = Midway::at(step, recording, edited)?;

        let usual = request.settings;
        let settings = Settings {
            max_passes: request.max_passes.unwrap_or(usual.max_passes),
            token_budget: request.token_budget.or(usual.token_budget),
            temperature: request.temperature.or(usual.temperature),
            seed: request.seed.or(usual.seed),
            ..usual
        };
        settings.check()?;
        // Never the trace's own model: a file does not choose where anything is sent.
        let model = request.model.unwrap_or_else(|| settings.usual_model()).parse()?;
        let setup = Setup {
            bot: Bot::Agent.id().into(),
            prompt: parent.setup.prompt.clone(),
            temperature: settings.temperature,
            seed: settings.seed,
            max_passes: settings.max_passes,
            token_budget: settings.token_budget,
            probabilities: settings.probabilities,
            parent: Some(Parent {
                run: parent.id.clone(),
                root: parent.id.clone(),
                step: Some(path.clone()),
                step_name: Some(step.name.clone()),
                kind: ForkKind::Continue,
                has_other_model: true,
                scenario_has_changed: false,
            }),
            ..Setup::default()
        };
        let target = Target::New { title: format!("Continued: {title}") };
        let lanes = vec![self.lane(Bot::Agent, Some(model), setup)];
        let plan = Plan::new(target, Start::Midway(midway), lanes, &settings);
        Ok(Plan { breakpoints: request.breakpoints, ..plan })
    }
}
