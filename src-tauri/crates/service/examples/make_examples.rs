//! Makes the bundled examples. `scripts/make-examples` runs this.
//!
//! Each scenario's is made from its `example.toml`. If that has replies, they stand in for the
//! model. Otherwise the default model really runs, as it does for the lessons and the trials.

use std::fs::{self, File};

use flate2::Compression;
use flate2::write::GzEncoder;
use passlight_classroom::lessons::LessonSource;
use passlight_classroom::recipe::Recipe;
use passlight_engine::Scenario;
use passlight_service::api::Question;
use passlight_service::{
    LaneSettings, ModelAddress, RECORDED_TRIALS, Service, Settings, TrialRequest,
};
use passlight_trace::Origin;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

#[tokio::main]
async fn main() -> Fallible<()> {
    passlight_service::become_worker_if_asked();
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    if names.is_empty() {
        names.extend(Scenario::bundled()?.iter().map(|scenario| scenario.id.clone()));
        names.extend(["lessons".into(), "trials".into()]);
    }
    for name in names {
        match name.as_str() {
            "lessons" => record_lessons().await?,
            "trials" => make_trials().await?,
            scenario => make_example(&Scenario::named(scenario)?.id).await?,
        }
    }
    Ok(())
}

async fn make_example(id: &str) -> Fallible<()> {
    let recipe =
        toml::from_str(&fs::read_to_string(format!("assets/scenarios/{id}/example.toml"))?)?;
    let home = tempfile::tempdir()?;
    let studio = Service::new(home.path().into()).teaching.studio(None)?;
    let bundle = studio.make(&Recipe { scenario: Some(id.into()), ..recipe }, None).await?;
    for run in &bundle.comparison.runs {
        let grade = run.outcome.verdict.as_ref().map(|verdict| verdict.grade);
        println!("{id} {}: {grade:?}, {:?}", run.setup.bot, run.outcome.answer);
    }
    Ok(fs::write(format!("assets/examples/{id}.json"), serde_json::to_string(&bundle)? + "\n")?)
}

/// A page whose words the new recordings have made untrue then fails `passlight lessons check`.
async fn record_lessons() -> Fallible<()> {
    let home = tempfile::tempdir()?;
    let service = Service::new(home.path().into());
    for lesson in LessonSource::bundled() {
        let model = ModelAddress { spec: Settings::default().model, base_url: None };
        service
            .teaching
            .record_lesson(&lesson.path(), model, true, |file| println!("{}", file.display()))
            .await?;
    }
    Ok(())
}

/// Every case of the bill, and whatever comes of it: no trial is picked or left out.
async fn make_trials() -> Fallible<()> {
    let home = tempfile::tempdir()?;
    let (service, bill) = (Service::new(home.path().into()), Scenario::named("bill")?);
    let lanes = ["plain", "workflow", "agent", "code"].map(LaneSettings::of).into();
    let design = service.trials.design(TrialRequest {
        scenario: bill.id.clone(),
        questions: bill
            .cases
            .iter()
            .map(|case| Question::Case { id: Some(case.id.clone()) })
            .collect(),
        times: 5,
        settings: Settings { temperature: Some(0.7), seed: Some(1), lanes, ..Settings::default() },
        at_once: None,
        allows_calls: false,
        answers: Vec::new(),
    })?;
    let (set, ended) = service.trials.start(design)?;
    ended.await?.map_or(Ok(()), Err)?;
    service.shut_down().await;

    let mut bundle = service.trials.bundle(&set.id)?;
    for each in &mut bundle.comparisons {
        each.snapshots.clear();
        each.comparison.origin = Origin::RecordedExample;
    }
    let mut file =
        GzEncoder::new(File::create(format!("assets/{RECORDED_TRIALS}"))?, Compression::best());
    serde_json::to_writer(&mut file, &bundle)?;
    file.finish()?;
    println!("{}", service.trials.report(&set.id)?.results.conclusion.sentence);
    Ok(())
}
