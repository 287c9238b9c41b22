//! `passlight pack`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Subcommand;
use passlight_models::LocalChoice;
use passlight_service::Service;
use passlight_service::api::Update;
use passlight_trace::OrProblem;
use serde_json::json;

use crate::failure::Failure;
use crate::printing::terminal::{self, ProgressLine};
use crate::watching::watch;

#[derive(Subcommand)]
pub enum PackAction {
    /// Write a model, all lessons and the scenarios to a new or empty folder
    Write {
        folder: PathBuf,
        /// A local model that is on this computer already
        #[arg(long, value_name = "SPEC", default_value_t = LocalChoice::usual().spec())]
        model: String,
        #[arg(long, conflicts_with = "model")]
        no_model: bool,
    },
    /// Take what this computer lacks from a pack, and choose its model
    Load { folder: PathBuf },
}

pub async fn carry_out(
    service: &Arc<Service>,
    action: PackAction,
    as_json: bool,
) -> Result<(), Failure> {
    let (worker, mut feed, mut progress) =
        (service.clone(), service.listen(), ProgressLine::default());
    let copying = tokio::task::spawn_blocking(move || match action {
        PackAction::Write { folder, model, no_model } => {
            worker.teaching.write_pack(&folder, (!no_model).then_some(&model))
        }
        PackAction::Load { folder } => worker.teaching.load_pack(&folder),
    });
    let show = |update| {
        if let Update::Packing { done, total } = update {
            progress.count("Megabytes of the model", (done >> 20) as u32, (total >> 20) as u32);
        }
    };
    let report = watch(copying, &mut feed, show, || service.teaching.cancel_pack()).await;
    progress.clear();
    let report = report.or_problem("The copying broke off", "")??;
    report.warnings.iter().for_each(|warning| warn!("warning: {warning}"));
    if as_json {
        terminal::say_json(&json!(report));
    } else {
        let model = report.model.as_deref().unwrap_or("none");
        let (lessons, scenarios) = (report.lessons.len(), report.scenarios.len());
        say!("Model: {model}. Lessons copied: {lessons}. Scenarios copied: {scenarios}.");
    }
    Ok(())
}
