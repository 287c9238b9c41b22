//! `passlight lessons`: for those who write them. They are played in the window.

use std::path::PathBuf;

use clap::Subcommand;
use passlight_models::LocalChoice;
use passlight_service::{ModelAddress, Service};
use passlight_trace::Problem;
use serde_json::json;

use crate::failure::{Failure, fail_if_any};
use crate::printing::{columns, terminal};

#[derive(Subcommand)]
pub enum LessonsAction {
    /// Make each lesson's runs, and check that its pages point at steps that exist
    Check {
        /// Each a file, or a bundled lesson's name [default: all that are listed]
        #[arg(value_name = "LESSON")]
        lessons: Vec<String>,
    },
    /// Copy a lesson with its recordings, to edit it
    Copy {
        lesson: String,
        /// [default: `lessons` in the data folder, which is always read]
        folder: Option<PathBuf>,
    },
    /// Also read the lessons in this folder
    Add { folder: PathBuf },
    /// No longer read this folder. Its files stay
    Remove { folder: PathBuf },
    /// Run a real model to make the recordings that a lesson lacks
    Record {
        file: PathBuf,
        #[arg(long, value_name = "SPEC", default_value_t = LocalChoice::usual().spec())]
        model: String,
        #[arg(long, value_name = "URL")]
        base_url: Option<String>,
        /// Replace those that it has, too
        #[arg(long)]
        again: bool,
    },
}

pub async fn carry_out(
    service: &Service,
    action: Option<LessonsAction>,
    as_json: bool,
) -> Result<(), Failure> {
    match action {
        None => list(service, as_json)?,
        Some(LessonsAction::Check { lessons }) => check(service, lessons).await?,
        Some(LessonsAction::Add { folder }) => service.teaching.add_lesson_folder(&folder)?,
        Some(LessonsAction::Remove { folder }) => service.teaching.remove_lesson_folder(&folder)?,
        Some(LessonsAction::Copy { lesson, folder }) => {
            say!("{}", service.teaching.copy_lesson(&lesson, folder.as_deref())?.display());
        }
        Some(LessonsAction::Record { file, model, base_url, again }) => {
            let report = |path: &std::path::Path| warn!("Recording {}", path.display());
            let model = ModelAddress { spec: model, base_url };
            service.teaching.record_lesson(&file, model, again, report).await?;
        }
    }
    Ok(())
}

fn list(service: &Service, as_json: bool) -> Result<(), Failure> {
    let shelf = service.teaching.lessons()?;
    if as_json {
        terminal::say_json(&json!({"lessons": shelf.lessons, "faults": shelf.faults}));
    } else {
        let rows = shelf
            .lessons
            .into_iter()
            .map(|each| vec![each.title, format!("{} min", each.minutes), each.id]);
        terminal::say(&columns::aligned(rows.collect()));
    }
    fail_if_any(shelf.faults.into_iter().map(Problem::from).collect())
}

async fn check(service: &Service, mut lessons: Vec<String>) -> Result<(), Failure> {
    let mut problems = Vec::new();
    if lessons.is_empty() {
        let shelf = service.teaching.lessons()?;
        problems.extend(shelf.faults.into_iter().map(Problem::from));
        lessons.extend(shelf.lessons.into_iter().map(|lesson| lesson.id));
    }
    for id in lessons {
        match service.teaching.open_lesson(&id).await {
            Ok(open) => say!("{id}: all {} pages are sound.", open.pages.len()),
            Err(problem) => problems.push(problem),
        }
    }
    fail_if_any(problems)
}
