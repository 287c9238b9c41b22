//! Writes a class pack.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use passlight_classroom::lessons::{Lesson, LessonSource};
use passlight_engine::Scenario;
use passlight_exchange::export::secrets::{SecretKind, Secrets, masked_text};
use passlight_exchange::{Unwatched, import};
use passlight_models::Machine;
use passlight_trace::{Problem, Result, Store};

use super::{Copier, FORMAT, MANIFEST, Manifest, PackReport, PackedFile, PackedModel};
use crate::home::user_file;
use crate::models::downloads::local_choice;
use crate::scenarios::write_files;
use crate::teaching::{Teaching, lessons};

impl Teaching {
    /// Blocks until it is done. `model` is a local one that is on this computer already.
    pub fn write_pack(&self, folder: &Path, model: Option<&str>) -> Result<PackReport> {
        let mut others = fs::read_dir(folder).into_iter().flatten().flatten();
        if others.any(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
            return Err(Problem::new(
                format!("{} is not empty.", folder.display()),
                "Choose a new or empty folder, so that nothing is overwritten.",
            ));
        }
        self.with_copier(|copier| {
            let mut report = PackReport { model: model.map(Into::into), ..PackReport::default() };
            let model = model.map(|spec| self.pack_model(spec, folder, copier)).transpose();
            // An empty folder left behind would stand in the way of a second try.
            let model = model.inspect_err(|_| _ = fs::remove_dir(folder.join("models")))?;
            self.pack_lessons(folder, &mut report)?;
            self.pack_scenarios(folder, &mut report)?;
            user_file::write(
                &folder.join(MANIFEST),
                toml::to_string(&Manifest { format: FORMAT, model }),
            )?;
            Ok(report)
        })
    }

    fn pack_model(&self, spec: &str, folder: &Path, copier: &mut Copier) -> Result<PackedModel> {
        let choice = local_choice(spec)?;
        let paths = self.models.local.files_of(&choice)?;
        let size = |path: &Path| path.metadata().map_or(0, |facts| facts.len());
        copier.total = paths.iter().map(|path| size(path)).sum();
        let mut files = Vec::new();
        for path in &paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let sha256 = copier.copy(path, &folder.join("models").join(&name), None)?;
            files.push(PackedFile { name, bytes: size(path), sha256 });
        }
        let listed = self.models.local.list(&Machine::this());
        let (title, licence) = match listed.into_iter().find(|each| each.spec == choice.spec()) {
            Some(model) => (model.title, model.licence),
            None => (files.first().map(|file| file.name.clone()).unwrap_or_default(), None),
        };
        Ok(PackedModel { title, licence, files })
    }

    /// MCP servers stay behind. Each learner has to add and agree to those.
    fn pack_scenarios(&self, folder: &Path, report: &mut PackReport) -> Result<()> {
        let bundled = Scenario::bundled()?.iter().map(|scenario| scenario.id.clone());
        for id in bundled.chain(self.scenarios.own_folders()?.into_iter().map(|own| own.id)) {
            let scenario = match self.scenarios.named(&id) {
                Ok(scenario) => scenario,
                Err(Problem { cause, .. }) => {
                    report.warnings.push(format!("The scenario {id} was left out. {cause}"));
                    continue;
                }
            };
            let mut files = scenario.snapshot.files.clone();
            files.values_mut().for_each(|text| *text = masked_text(text, &[SecretKind::Key]));
            if files != scenario.snapshot.files {
                report
                    .warnings
                    .push(format!("What looks like a key is masked in the scenario {id}."));
            }
            write_files(&folder.join("scenarios").join(id), &files)?;
            report.scenarios.push(scenario.title.clone());
        }
        Ok(())
    }

    fn pack_lessons(&self, folder: &Path, report: &mut PackReport) -> Result<()> {
        let (shelf, mut names) = (self.lessons()?, HashSet::new());
        report.warnings.extend(shelf.faults.into_iter().map(|fault| Problem::from(fault).cause));
        for info in shelf.lessons {
            let lesson = Lesson::load(LessonSource::named(&info.id))?;
            let mut name =
                lesson.source.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
            // A teacher's copy may still have its original's name.
            while !names.insert(name.to_lowercase()) {
                name = format!("own-{name}");
            }
            let file = folder.join("lessons").join(name);
            match refuse_keys(&lesson).and_then(|()| lessons::copy_to(&lesson, &file)) {
                Ok(()) => report.lessons.push(info.title),
                Err(problem) => {
                    report.warnings.push(format!("{} was left out. {problem}", info.title))
                }
            }
        }
        Ok(())
    }
}

/// Masking a recording could make its pages untrue, so that is left to the lesson's author.
fn refuse_keys(lesson: &Lesson) -> Result<()> {
    let (store, mut bundles) = (Store::in_memory()?, Vec::new());
    for name in lesson.parts().iter().filter_map(|part| part.recipe.recording.as_ref()) {
        let bytes = lesson.source.read_beside(name).unwrap_or_default();
        for run in import(&store, None, bytes.as_slice(), &Unwatched).runs {
            bundles.push(store.bundle(&run.comparison)?);
        }
    }
    let text = String::from_utf8_lossy(&lesson.source.read().unwrap_or_default()).into_owned();
    let is_recorded =
        Secrets::found_in(&bundles).list().iter().any(|it| it.kind == SecretKind::Key);
    if is_recorded || masked_text(&text, &[SecretKind::Key]) != text {
        let remedy = "Take it out of the lesson, or export its recording again with masking.";
        return Err(Problem::new("It holds what looks like a key.", remedy));
    }
    Ok(())
}
