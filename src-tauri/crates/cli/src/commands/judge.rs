//! `passlight judge`.

use clap::Args;
use passlight_service::Service;
use serde_json::Value;

use crate::failure::Failure;
use crate::printing::{columns, json, terminal};
use crate::running::flags;

#[derive(Args)]
pub struct JudgeArgs {
    /// The run's id, or a unique beginning of it. The other lanes of its turn are judged too
    run: String,
    /// The typed values behind its prompt [default: those that its case has now, or else its own]
    #[arg(long, value_name = "JSON", value_parser = flags::json, group = "how")]
    facts: Option<Value>,
    /// Decide yourself that this one run is correct
    #[arg(long, group = "how")]
    correct: bool,
    /// Decide yourself that it is wrong
    #[arg(long, group = "how")]
    wrong: bool,
    /// Take your decision back
    #[arg(long, group = "how")]
    undo: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub async fn judge(service: &Service, args: JudgeArgs) -> Result<(), Failure> {
    let runs = if args.correct || args.wrong || args.undo {
        let is_correct = (!args.undo).then_some(args.correct);
        service.runner.decide_verdict(&args.run, is_correct).map(|run| vec![run])
    } else {
        service.runner.judge_again(&args.run, args.facts).await
    };
    let runs = runs.map_err(Failure::WrongCall)?;
    if args.json {
        terminal::say_json(&json::runs(&runs));
    } else {
        columns::print_lanes(&runs, false);
    }
    Ok(())
}
