//! `passlight scenarios` and `passlight models`.

use std::sync::Mutex;

use passlight_engine::Scenario;
use passlight_models::Choice;
use passlight_service::Service;
use passlight_trace::{Problem, lock};

use crate::terminal::{self, ProgressLine};
use crate::{Failure, words};

pub fn scenarios() -> Result<(), Failure> {
    for scenario in Scenario::bundled()? {
        terminal::say(&format!("{}: {}", scenario.id, scenario.summary));
        for case in &scenario.cases {
            terminal::say(&format!("  {:<16} {}", case.id, case.prompt));
        }
    }
    Ok(())
}

pub fn models(service: &Service) -> Result<(), Failure> {
    for model in service.models().catalogue() {
        let state = if model.ready {
            "ready".into()
        } else {
            format!("{} to download", words::megabytes(model.download_bytes))
        };
        terminal::say(&format!(
            "{:<14} {} ({}, {state}). {}",
            model.spec, model.title, model.licence, model.summary
        ));
    }
    Ok(())
}

pub async fn download(service: &Service, spec: &str) -> Result<(), Failure> {
    let Ok(choice @ Choice::Local(_)) = Choice::parse(spec, None) else {
        let problem = Problem::new(
            format!("\"{spec}\" is no local model."),
            "`passlight models` lists them.",
        );
        return Err(Failure::WrongCall(problem));
    };
    let progress = Mutex::new(ProgressLine::default());
    let fetched =
        service.models().fetch(&choice, &|preparation| lock(&progress).show(preparation)).await;
    lock(&progress).clear();
    fetched?;
    terminal::say(&format!("{spec} is ready."));
    Ok(())
}
