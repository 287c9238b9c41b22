//! Records the comparison that a first launch shows, by really running the starter model.
//! `scripts/record-example` runs this.

use passlight_service::api::{Question, StartRequest};
use passlight_service::{Service, Settings};
use passlight_trace::{Origin, Status};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    passlight_service::become_worker_if_asked();
    let output = std::env::args().nth(1).ok_or("name the file to write")?;
    let home = tempfile::tempdir()?;
    let service = Service::new(home.path().into());
    let (comparison, ended) = service.start(service.plan(StartRequest {
        scenario: "bill".into(),
        question: Question::Case { id: None },
        settings: Settings { temperature: Some(0.0), ..Settings::default() },
    })?)?;
    let runs = ended.await?;
    service.shut_down().await;
    if let Some(run) = runs.iter().find(|run| run.outcome.status != Status::Finished) {
        return Err(
            format!("the {} lane did not finish: {:?}", run.setup.bot, run.outcome.error).into()
        );
    }

    let mut bundle = service.library()?.bundle(&comparison.id)?;
    bundle.comparison.origin = Origin::RecordedExample;
    Ok(std::fs::write(output, serde_json::to_string(&bundle)? + "\n")?)
}
