//! Takes from a class pack what this computer does not have yet. Nothing of the user's is replaced.

use std::path::Path;

use passlight_classroom::lessons::{Lesson, LessonSource};
use passlight_engine::Scenario;
use passlight_engine::files::inside::path_inside;
use passlight_engine::files::scenario::{Files, files_in};
use passlight_trace::{Problem, Result, free_name};

use super::copy::damaged;
use super::{Copier, FORMAT, MANIFEST, Manifest, PackReport, PackedModel};
use crate::home::user_file;
use crate::scenarios::write_files;
use crate::settings::ModelAddress;
use crate::teaching::Teaching;

impl Teaching {
    /// Blocks until it is done. The pack's model becomes the chosen one.
    pub fn load_pack(&self, folder: &Path) -> Result<PackReport> {
        let manifest = read_manifest(folder)?;
        self.with_copier(|copier| {
            let model = manifest.model.map(|model| self.load_model(&model, folder, copier));
            let mut report = PackReport { model: model.transpose()?, ..PackReport::default() };
            self.load_lessons(folder, &mut report)?;
            self.load_scenarios(folder, &mut report)?;
            Ok(report)
        })
    }

    fn load_model(
        &self,
        model: &PackedModel,
        folder: &Path,
        copier: &mut Copier,
    ) -> Result<String> {
        copier.total = model.files.iter().fold(0, |sum, file| sum.saturating_add(file.bytes));
        let mut choices = Vec::new();
        for file in &model.files {
            let inside = format!("models/{}", file.name);
            let has_its_size = |path: &Path| {
                path.metadata().is_ok_and(|facts| facts.is_file() && facts.len() == file.bytes)
            };
            let from = path_inside(folder, &inside).ok().filter(|path| has_its_size(path));
            let from = from.ok_or_else(|| damaged(&folder.join(&inside)))?;
            let (to, choice) = self.models.local.place_for(from.file_name().unwrap_or_default());
            if !to.exists() {
                copier.copy(&from, &to, Some(&file.sha256))?;
            } else if !has_its_size(&to) {
                let cause = format!("{} is there already, and is not the pack's.", to.display());
                return Err(Problem::new(
                    cause,
                    "Delete that model first, if you want the pack's.",
                ));
            }
            choices.push(choice);
        }
        let choice = choices.first().ok_or_else(|| damaged(&folder.join(MANIFEST)))?;
        self.models.local.files_of(choice)?;

        let mut settings = self.home.settings()?;
        let address = ModelAddress { spec: choice.spec(), base_url: None };
        if choice.is_file() && !settings.shortlist.contains(&address) {
            settings.shortlist.push(address);
        }
        (settings.model, settings.base_url) = (choice.spec(), None);
        self.home.save_settings(&settings).map(|()| settings.model)
    }

    fn load_scenarios(&self, pack: &Path, report: &mut PackReport) -> Result<()> {
        let own = self.scenarios.own_folders()?;
        let known =
            Vec::from_iter(own.iter().filter_map(|own| self.scenarios.files_of(&own.id).ok()));
        let entries = pack.join("scenarios").read_dir().into_iter().flatten().flatten();
        let mut names: Vec<String> =
            entries.map(|entry| entry.file_name().to_string_lossy().into()).collect();
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        for name in names {
            let files = path_inside(pack, &format!("scenarios/{name}")).and_then(|folder| {
                files_in(&folder, Files::new()).map_err(|fault| fault.in_folder("").cause)
            });
            let warning = match files {
                Ok(files)
                    if known.contains(&files)
                        || Scenario::is_a_release_of_bundled(&name, &files) =>
                {
                    None
                }
                Ok(files) => self.load_scenario(&name, files, report)?,
                Err(reason) => Some(format!("was left out: {reason}")),
            };
            report.warnings.extend(warning.map(|what| format!("The scenario {name} {what}")));
        }
        Ok(())
    }

    /// Returns what went wrong with it, if that stops no other.
    fn load_scenario(
        &self,
        name: &str,
        files: Files,
        report: &mut PackReport,
    ) -> Result<Option<String>> {
        // One that names an MCP server has faults until that server is added.
        let faults = self.scenarios.read(name, files.clone()).scenario.err().unwrap_or_default();
        if let Some(fault) = faults.iter().find(|it| !it.awaits_a_server) {
            return Ok(Some(format!("was left out. {}", fault.in_folder(name))));
        }
        let parent = self.scenarios.usual_parent();
        let folder = parent.join(free_name(name, |name| parent.join(name).exists()));
        write_files(&folder, &files)?;
        let added = self.scenarios.named(&self.scenarios.add_folder(&folder)?);
        report.scenarios.extend(added.iter().map(|scenario| scenario.title.clone()));
        Ok(added.err().map(|problem| format!("was copied, but cannot run yet. {problem}")))
    }

    fn load_lessons(&self, folder: &Path, report: &mut PackReport) -> Result<()> {
        let known = self.lessons()?.lessons.into_iter();
        let known: Vec<_> = known.map(|lesson| LessonSource::named(&lesson.id).read()).collect();
        for source in LessonSource::all_in(&folder.join("lessons")).unwrap_or_default() {
            if known.contains(&source.read()) {
                continue;
            }
            let copied = Lesson::load(source).map_err(Problem::from).and_then(|lesson| {
                self.copy_lesson(&lesson.source.id(), None).map(|_| lesson.info().title)
            });
            match copied {
                Ok(title) => report.lessons.push(title),
                Err(problem) => report.warnings.push(problem.cause),
            }
        }
        Ok(())
    }
}

fn read_manifest(folder: &Path) -> Result<Manifest> {
    let file = folder.join(MANIFEST);
    if !file.is_file() {
        return Err(Problem::new(
            format!("{} is no class pack, or was not written to its end.", folder.display()),
            format!("Choose the folder that holds {MANIFEST}."),
        ));
    }
    let table: toml::Table =
        user_file::read(&file, |text| toml::from_str(text)).map_err(|_| damaged(&file))?;
    if table.get("format").and_then(toml::Value::as_integer) > Some(FORMAT.into()) {
        return Err(Problem::new("A newer Passlight wrote this class pack.", "Update this one."));
    }
    table.try_into().map_err(|_| damaged(&file))
}
