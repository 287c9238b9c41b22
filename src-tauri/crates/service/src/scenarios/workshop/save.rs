//! Reads and saves a scenario's two files, while another editor may have them open too.

use std::path::Path;

use passlight_engine::files::scenario::{PYTHON_FILE, TOML_FILE, text_in};
use passlight_trace::{Problem, Result, free_name};
use serde_json::Value;

use super::read_cases;
use super::types::{CaseTable, OnConflict, SaveFile, SavedFile, ScenarioFile, ScenarioTexts};
use crate::home::toml_edits::{TomlEdit, TomlStep, edit_toml};
use crate::home::user_file;
use crate::scenarios::Scenarios;

impl Scenarios {
    pub fn texts(&self, id: &str) -> Result<ScenarioTexts> {
        let folder = self.folder_of(id)?;
        Ok(ScenarioTexts { toml: read(&folder, TOML_FILE)?, python: read(&folder, PYTHON_FILE)? })
    }

    /// It saves text with faults too. Of two texts that conflict, neither is lost.
    pub fn save_file(&self, request: SaveFile) -> Result<SavedFile> {
        let SaveFile { scenario, file, text, base, on_conflict } = request;
        let folder = self.folder_of(&scenario)?;
        let name = match file {
            ScenarioFile::Toml => TOML_FILE,
            ScenarioFile::Python => PYTHON_FILE,
        };
        let _turn = self.home.take_turn();
        let theirs = read(&folder, name)?;
        let back_up = |loser: &str| {
            let backup = free_name(&format!("{name}.backup"), |name| {
                folder.join(name).symlink_metadata().is_ok()
            });
            user_file::write_bytes(&folder.join(&backup), loser.as_bytes()).map(|()| Some(backup))
        };
        let backup = match on_conflict {
            _ if theirs == text => return Ok(SavedFile { on_disk: theirs, backup: None }),
            OnConflict::KeepTheirs => {
                return Ok(SavedFile { backup: back_up(&text)?, on_disk: theirs });
            }
            _ if theirs == base => None,
            OnConflict::KeepMine => back_up(&theirs)?,
            OnConflict::Refuse => return Ok(SavedFile { on_disk: theirs, backup: None }),
        };
        user_file::write_bytes(&folder.join(name), text.as_bytes())?;
        Ok(SavedFile { on_disk: text, backup })
    }

    /// Adds a spreadsheet's rows to the cases, or puts them in their place.
    pub fn import_cases(&self, id: &str, bytes: &[u8], replaces: bool) -> Result<CaseTable> {
        let base = self.texts(id)?.toml;
        let reading = self.reading_of(id, None)?;
        let known_facts = reading.scenario.map(|it| it.judged_facts()).unwrap_or_default();
        let old = reading.document.filter(|_| !replaces).unwrap_or_default();
        let ids =
            old["cases"].as_array().into_iter().flatten().filter_map(|case| case["id"].as_str());
        let table = read_cases(bytes, None, ids.map(String::from).collect(), &known_facts)?;
        if table.cases.is_empty() {
            let cause = format!("The table has no case. {}", table.notes.join(" "));
            return Err(Problem::new(
                cause.trim(),
                "Give it a column with the heading \"prompt\".",
            ));
        }
        let path = || vec![TomlStep::Key("cases".into())];
        let clearing = replaces.then(|| TomlEdit::Set { path: path(), value: Value::Null });
        let adding =
            table.cases.iter().map(|case| TomlEdit::Append { path: path(), value: case.clone() });
        let text = edit_toml(&base, clearing.into_iter().chain(adding).collect())?;
        let (scenario, file) = (id.into(), ScenarioFile::Toml);
        self.save_file(SaveFile { scenario, file, text, base, on_conflict: OnConflict::KeepMine })?;
        Ok(table)
    }
}

/// A missing file is empty. One that cannot be read is an error, so that it is never written over.
fn read(folder: &Path, name: &str) -> Result<String> {
    if folder.join(name).symlink_metadata().is_err() {
        return Ok(String::new());
    }
    text_in(folder, name).map_err(|fault| fault.in_folder(&folder.to_string_lossy()))
}
