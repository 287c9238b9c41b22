//! Gets a lesson's runs ready to be shown, and records them again.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use passlight_classroom::lessons::{
    Lesson, LessonInfo, LessonPage, LessonSource, Shown, Spot, Term,
};
use passlight_classroom::recipe::Recipe;
use passlight_engine::Scenario;
use passlight_exchange::export::native;
use passlight_exchange::{self as exchange, Unwatched};
use passlight_models::Scripted;
use passlight_trace::{Bundle, Origin, Problem, Result, Store};
use serde::Serialize;
use ts_rs::TS;

use crate::faults::internal_fault;
use crate::home::user_file;
use crate::running::requests::ForkChange;
use crate::settings::ModelAddress;
use crate::teaching::Teaching;
use crate::teaching::studio::{Studio, change_of};

#[derive(Debug, Serialize, TS)]
pub struct OpenLesson {
    pub lesson: LessonInfo,
    /// Their comparisons open like any other, and cannot be changed.
    pub pages: Vec<LessonPage<Spot>>,
    /// Besides the glossary's.
    pub terms: Vec<Term>,
    /// What each comparison that is a fork changed, by its id, so that it can be forked again live.
    pub changes: BTreeMap<String, ForkChange>,
}

impl Teaching {
    /// It calls no model and contacts nothing.
    pub async fn open_lesson(&self, id: &str) -> Result<OpenLesson> {
        let (lesson, studio) = (Lesson::load(LessonSource::named(id))?, self.studio(None)?);
        let (mut shown, mut changes) = (HashMap::new(), BTreeMap::new());
        for part in lesson.parts() {
            let made = self.show(part.recipe, &lesson.source, &shown, &studio).await;
            let made = made.map_err(|problem| lesson.fault_in(&part, &problem.to_string()))?;
            changes.extend(
                part.recipe.fork.as_ref().map(|fork| (made.comparison.id.clone(), change_of(fork))),
            );
            shown.insert(part.name.to_owned(), made);
        }
        let pages = lesson.pages(&shown)?;
        Ok(OpenLesson { lesson: lesson.info(), pages, terms: lesson.terms().into(), changes })
    }

    /// Runs `model` for each recording that says how it is made, and writes its file. Without
    /// `again`, those that are there are kept.
    pub async fn record_lesson(
        &self,
        file: &Path,
        model: ModelAddress,
        again: bool,
        report: impl Fn(&Path),
    ) -> Result<()> {
        let lesson = Lesson::load(LessonSource::File(file.into()))?;
        let (studio, mut shown) = (self.studio(Some(model))?, HashMap::new());
        for part in lesson.parts() {
            let (recipe, source) = (part.recipe, &lesson.source);
            let record = async {
                let can_be_made = recipe.scenario.is_some() || recipe.fork.is_some();
                if let Some(name) = recipe.recording.as_ref().filter(|_| can_be_made) {
                    let path: PathBuf =
                        source.path_beside(name).map_err(Problem::without_remedy)?;
                    if again || !path.exists() {
                        report(&path);
                        write_recording(
                            &path,
                            studio.make(recipe, parent_of(recipe, &shown)).await?,
                        )?;
                    }
                }
                self.show(recipe, source, &shown, &studio).await
            };
            let made =
                record.await.map_err(|problem| lesson.fault_in(&part, &problem.to_string()))?;
            shown.insert(part.name.to_owned(), made);
        }
        Ok(())
    }

    async fn show(
        &self,
        recipe: &Recipe,
        source: &LessonSource,
        earlier: &HashMap<String, Shown>,
        studio: &Studio,
    ) -> Result<Shown> {
        if let Some(scenario) = &recipe.example {
            let comparison = self.library.example(scenario)?;
            return Ok(Shown { comparison, store: self.library.examples.clone()? });
        }
        let (store, parent) = (self.library.lesson_runs.clone()?, parent_of(recipe, earlier));
        // Its ids come from what it is made of. So it is made once, and a fork or a vote
        // still finds it after a restart.
        let seed = match &recipe.recording {
            Some(name) => source.read_beside(name).map_err(|reason| {
                Problem::without_remedy(format!("{name} cannot be read: {reason}."))
            })?,
            None => {
                let scenario = recipe.scenario.as_deref().map(Scenario::named).transpose()?;
                let parts = (
                    recipe,
                    scenario.map(|each| &each.version),
                    parent.map(|each| &each.comparison.id),
                );
                serde_json::to_vec(&parts).map_err(|_| internal_fault())?
            }
        };
        let id = Bundle::id_from(&seed);
        if store.comparison(&id).is_err() {
            let bundle = match &recipe.recording {
                Some(name) => read_recording(source, name, &seed)?,
                None => studio.make(recipe, parent).await?,
            };
            store.add_bundles(&[bundle.with_ids_from(&seed)])?;
        }
        Ok(Shown { comparison: store.comparison(&id)?, store })
    }
}

fn parent_of<'a>(recipe: &Recipe, earlier: &'a HashMap<String, Shown>) -> Option<&'a Shown> {
    earlier.get(&recipe.fork.as_ref()?.of)
}

/// The first comparison of any file that can be imported.
fn read_recording(source: &LessonSource, name: &str, bytes: &[u8]) -> Result<Bundle> {
    let store = Store::in_memory()?;
    let report = exchange::import(&store, Some(name), bytes, &Unwatched);
    let empty = || Problem::without_remedy("It holds no run.");
    let first = report.error.map_or_else(|| report.runs.first().ok_or_else(empty), Err);
    let mut bundle = store.bundle(&first.map_err(|problem| problem.about(name))?.comparison)?;
    let comparison = &mut bundle.comparison;
    if matches!(source, LessonSource::Bundled(_)) {
        comparison.runs.iter_mut().for_each(|run| run.setup.from_file = false);
    }
    if comparison.origin == Origin::User {
        let mut models = comparison.runs.iter().filter_map(|run| run.setup.model.as_deref());
        let is_scripted = models.any(|model| model == Scripted::NAME);
        comparison.origin =
            if is_scripted { Origin::ScriptedExample } else { Origin::RecordedExample };
    }
    Ok(bundle)
}

fn write_recording(path: &Path, bundle: Bundle) -> Result<()> {
    let text = native::write(&[bundle]);
    if path.extension().is_none_or(|ending| ending != "gz") {
        return user_file::write_bytes(path, text.as_bytes());
    }
    let mut zipper = GzEncoder::new(Vec::new(), Compression::best());
    let zipped = zipper.write_all(text.as_bytes()).and_then(|()| zipper.finish());
    user_file::write_bytes(path, &zipped.map_err(|error| user_file::unwritable(path, &error))?)
}
