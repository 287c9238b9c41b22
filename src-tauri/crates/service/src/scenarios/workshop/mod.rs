//! What the Workshop asks for while a scenario is being written.

mod cases;
mod save;
pub mod types;

use std::path::{Path, PathBuf};

use passlight_engine::files::scenario::{Files, PYTHON_FILE, TOML_FILE};
use passlight_engine::{BuiltInTool, Ran, Reading, Scenario, ScenarioFault, Workspace};
use passlight_trace::{Problem, Result};
use serde_json::Value;

pub use self::cases::read_cases;
use self::types::{OwnScenario, ScenarioCheck, ScenarioShelf, ScenarioTexts, TriedTool};
use super::{OwnFolder, Scenarios};
use crate::home::toml_edits::{TomlEdit, TomlStep, edit_toml};
use crate::settings::Settings;

impl Scenarios {
    pub fn shelf(&self) -> Result<ScenarioShelf> {
        let describe = |OwnFolder { id, folder }| {
            let title = self.in_folder(&id, &folder).map(|scenario| scenario.title);
            let faults = title.clone().err().unwrap_or_default();
            OwnScenario { id, folder: folder.display().to_string(), title: title.ok(), faults }
        };
        Ok(ScenarioShelf {
            own: self.own_folders()?.into_iter().map(describe).collect(),
            usual_parent: self.usual_parent().display().to_string(),
            built_in_tools: BuiltInTool::all(),
        })
    }

    pub(crate) fn create_called(
        &self,
        name: &str,
        parent: Option<PathBuf>,
        copy_of: Option<&str>,
    ) -> Result<String> {
        let name = name.trim();
        if name.is_empty()
            || name.starts_with('.')
            || name.contains(|c: char| c.is_control() || "/\\:*?\"<>|".contains(c))
        {
            return Err(Problem::new(
                "That cannot be a folder's name.",
                "Use letters, digits, spaces and dashes.",
            ));
        }
        let files = copy_of.map(|id| self.files_of(id).map(titled_as_a_copy)).transpose()?;
        self.create(&parent.unwrap_or_else(|| self.usual_parent()).join(name), files)
    }

    /// With `runs_code`, it also imports `tools.py` and computes the right answers, in the sandbox.
    pub async fn check(
        &self,
        id: &str,
        folder: &Path,
        texts: Option<ScenarioTexts>,
        runs_code: bool,
    ) -> ScenarioCheck {
        match self.read_folder(id, folder, texts.map(Files::from).unwrap_or_default()) {
            Ok(reading) => self.check_reading(reading, Some(folder), runs_code).await,
            Err(fault) => ScenarioCheck { faults: vec![fault], ..ScenarioCheck::default() },
        }
    }

    pub async fn check_reading(
        &self,
        reading: Reading,
        folder: Option<&Path>,
        runs_code: bool,
    ) -> ScenarioCheck {
        let mut check = ScenarioCheck::default();
        match &reading.scenario {
            Ok(scenario) => {
                check.info = Some(self.info(scenario, folder));
                check.warnings = warnings_about(scenario);
                if runs_code {
                    let rehearsal = scenario.rehearse().await;
                    (check.faults, check.answers) = (rehearsal.faults, rehearsal.answers);
                }
            }
            Err(faults) => check.faults.clone_from(faults),
        }
        ScenarioCheck { document: reading.document, functions: reading.functions, ..check }
    }

    /// A bundled scenario, or one of the user's.
    pub fn reading_of(&self, id: &str, texts: Option<ScenarioTexts>) -> Result<Reading> {
        if Scenario::is_bundled(id) {
            return Ok(Reading::of(id, Scenario::named(id)?.snapshot.clone()));
        }
        let reading =
            self.read_folder(id, &self.folder_of(id)?, texts.map(Files::from).unwrap_or_default());
        reading.map_err(|fault: ScenarioFault| fault.in_folder(""))
    }

    /// The user has asked for this very call, so it needs no approval. Of the settings, `live` and the timeout count.
    pub async fn try_tool(
        &self,
        reading: &Reading,
        tool: &str,
        arguments: Value,
        workspace: Option<Workspace>,
        settings: &Settings,
    ) -> Result<TriedTool> {
        settings.check()?;
        let (web, mcp) =
            (self.web(&settings.live).await?, self.mcp.caller(settings.patience().timeout));
        let Ran { result, printed, exchange, .. } =
            reading.try_tool(tool, arguments, workspace, web, mcp).await?;
        Ok(TriedTool {
            for_the_model: reading.told(tool, &result),
            error: result.clone().err(),
            result: result.ok(),
            printed,
            exchange,
        })
    }
}

impl From<ScenarioTexts> for Files {
    fn from(ScenarioTexts { toml, python }: ScenarioTexts) -> Self {
        [(TOML_FILE.into(), toml), (PYTHON_FILE.into(), python)].into()
    }
}

/// So that it can be told from its original in a list.
pub fn titled_as_a_copy(mut files: Files) -> Files {
    let retitled = |toml: &String| {
        let title = format!("{} (copy)", toml.parse::<toml::Table>().ok()?.get("title")?.as_str()?);
        let path = vec![TomlStep::Key("title".into())];
        edit_toml(toml, vec![TomlEdit::Set { path, value: title.into() }]).ok()
    };
    if let Some(toml) = files.get(TOML_FILE).and_then(retitled) {
        files.insert(TOML_FILE.into(), toml);
    }
    files
}

pub fn warnings_about(scenario: &Scenario) -> Vec<String> {
    const MOST_NAMED: usize = 5;
    let ids = scenario.unjudged_cases();
    let more = ids.len().checked_sub(MOST_NAMED).filter(|more| *more > 0);
    let named = ids[..ids.len().min(MOST_NAMED)].join(", ");
    let more = more.map(|more| format!(" and {more} more")).unwrap_or_default();
    let warning = format!(
        "Nothing can judge these cases, so their runs get no verdict: {named}{more}. Give each an answer, or facts that the judge's function takes."
    );
    Vec::from_iter((!ids.is_empty()).then_some(warning))
}
