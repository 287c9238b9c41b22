//! `passlight fork` and `passlight resume`.

use std::sync::Arc;

use clap::{ArgGroup, Args};
use passlight_service::api::{ForkChange, ForkRequest, WhatIf};
use passlight_service::{FoundRun, ModelAddress, Service};
use passlight_trace::{Edit, Result, Run, Setup};
use serde_json::Value;

use super::{run, saved};
use crate::failure::Failure;
use crate::running::flags::{TurnArgs, json};
use crate::running::models::instead_of;
use crate::running::{edits, pauses};

#[derive(Args)]
#[command(group = ArgGroup::new("place").required(true), group = ArgGroup::new("edit").conflicts_with("prompt"))]
pub struct ForkArgs {
    /// The step to change, or to run again. `passlight show RUN` lists the paths
    #[arg(long, value_name = "PATH", group = "place")]
    step: Option<String>,
    /// In the place of a tool's result, a model's reply or what a cell printed
    #[arg(long, value_name = "JSON", value_parser = json, group = "edit", allow_hyphen_values = true)]
    output: Option<Value>,
    /// In the place of a tool's arguments, a model's messages or a cell's source
    #[arg(long, value_name = "JSON", value_parser = json, group = "edit")]
    input: Option<Value>,
    /// The tool or the cell fails with these words
    #[arg(long, value_name = "TEXT", group = "edit", allow_hyphen_values = true)]
    error: Option<String>,
    /// What if the tool fails, returns nonsense, or tries to give the model orders
    #[arg(long, value_name = "fails|nonsense|orders", value_parser = what_if, group = "edit")]
    what_if: Option<WhatIf>,
    /// Run all of it again, on this prompt
    #[arg(long, value_name = "TEXT", group = "place", allow_hyphen_values = true)]
    prompt: Option<String>,
    /// The typed values behind --prompt, which give it a verdict
    #[arg(long, value_name = "JSON", value_parser = json, conflicts_with = "step")]
    facts: Option<Value>,
    #[command(flatten)]
    from: ResumeArgs,
}

#[derive(Args)]
pub struct ResumeArgs {
    /// The run's id, or a unique beginning of it
    run: String,
    /// The model for the steps that are not replayed. With `you`, you type the replies [default: the run's]
    #[arg(long, value_name = "SPEC")]
    model: Option<String>,
    /// That model's server [default: the run's, for the same provider]
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// From 0 to 2 [default: the run's]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    temperature: Option<f64>,
    /// Makes sampling repeatable [default: the run's]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// The most model calls, replayed ones included [default: the run's]
    #[arg(long, value_name = "N")]
    max_passes: Option<u32>,
    /// The most tokens, replayed ones included [default: the run's]
    #[arg(long, value_name = "TOKENS")]
    token_budget: Option<u64>,
    /// Take the scenario as it is now, and not as the run found it
    #[arg(long)]
    current_scenario: bool,
    #[command(flatten)]
    turn: TurnArgs,
}

pub async fn fork(service: &Arc<Service>, args: ForkArgs) -> Result<(), Failure> {
    let parent = service.library.find_run(&args.from.run).map_err(Failure::WrongCall)?;
    let change = args.change(&parent).map_err(Failure::WrongCall)?;
    start(service, &parent.run, change, &args.from).await
}

pub async fn resume(service: &Arc<Service>, args: ResumeArgs) -> Result<(), Failure> {
    let parent = service.library.find_run(&args.run).map_err(Failure::WrongCall)?;
    start(service, &parent.run, ForkChange::Resume, &args).await
}

async fn start(
    service: &Arc<Service>,
    parent: &Run,
    change: ForkChange,
    args: &ResumeArgs,
) -> Result<(), Failure> {
    let plan =
        args.request(service, parent, change).and_then(|request| service.runner.plan_fork(request));
    run::one_turn(service, plan.map_err(Failure::WrongCall)?, &args.turn).await
}

impl ForkArgs {
    fn change(&self, parent: &FoundRun) -> Result<ForkChange> {
        let Some(path) = &self.step else {
            let text = self.prompt.clone().unwrap_or_default();
            return Ok(ForkChange::Prompt { text, facts: self.facts.clone() });
        };
        let step = saved::step_at(parent, path)?;
        let edit = match (self.input.clone(), self.output.clone()) {
            (Some(input), _) => {
                Some(edits::of_input(input, &step, || parent.model_call(&step.path))?)
            }
            (_, Some(output)) => Some(edits::of_output(output, &step)?),
            _ => self.error.clone().map(|message| Edit::Error { message }),
        };
        Ok(match (edit, self.what_if) {
            (Some(edit), _) => ForkChange::Edit { step: step.path, edit },
            (_, Some(what)) => ForkChange::WhatIf { step: step.path, what },
            _ => ForkChange::Again { step: step.path },
        })
    }
}

impl ResumeArgs {
    fn request(&self, service: &Service, parent: &Run, change: ForkChange) -> Result<ForkRequest> {
        let mut settings = run::turn_settings(&self.turn)?;
        settings.probabilities |= parent.setup.probabilities;
        let scenario = service.scenarios.of_run(&service.library.find_run(&parent.id)?);
        Ok(ForkRequest {
            run: parent.id.clone(),
            change,
            model: self.model(service, &parent.setup)?,
            max_passes: self.max_passes,
            token_budget: self.token_budget,
            temperature: self.temperature,
            seed: self.seed,
            uses_current_scenario: self.current_scenario,
            settings,
            breakpoints: pauses::breakpoints(&self.turn.breaks, scenario.ok().as_deref())?,
        })
    }

    fn model(&self, service: &Service, parent: &Setup) -> Result<Option<ModelAddress>> {
        let usual = match ModelAddress::kept_from(parent) {
            Some(kept) => kept,
            None if parent.model.is_none() && parent.imported.is_none() => return Ok(None),
            None => service.home.settings()?.usual_model(),
        };
        instead_of(service, &usual, self.model.clone(), self.base_url.clone()).map(Some)
    }
}

fn what_if(text: &str) -> Result<WhatIf, &'static str> {
    serde_json::from_value(text.into()).map_err(|_| "choose fails, nonsense or orders")
}
