//! The user's own scenarios, and how the Workshop edits them.

use passlight_engine::{BuiltInTool, PythonFunction, ScenarioFault};
use passlight_trace::McpExchange;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::scenarios::descriptions::ScenarioInfo;

#[derive(Debug, Serialize, TS)]
pub struct ScenarioShelf {
    /// Also those that have faults, which the overview leaves out.
    pub own: Vec<OwnScenario>,
    /// New scenarios go here, unless the user names another place.
    pub usual_parent: String,
    pub built_in_tools: Vec<BuiltInTool>,
}

#[derive(Debug, Serialize, TS)]
pub struct OwnScenario {
    pub id: String,
    pub folder: String,
    /// `None` if it has faults.
    pub title: Option<String>,
    pub faults: Vec<ScenarioFault>,
}

/// The two files that the Workshop edits. One that is missing is empty.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct ScenarioTexts {
    pub toml: String,
    pub python: String,
}

#[derive(Debug, Default, Serialize, TS)]
pub struct ScenarioCheck {
    pub faults: Vec<ScenarioFault>,
    /// What is no fault, but probably not meant.
    pub warnings: Vec<String>,
    /// `scenario.toml` as it is written, for forms to show. `None` after a syntax error.
    pub document: Option<Value>,
    /// Those of `tools.py` that are sound, whatever faults there are elsewhere.
    pub functions: Vec<PythonFunction>,
    /// `None` if it cannot be loaded.
    pub info: Option<ScenarioInfo>,
    /// Each case's right answer, if it has one that can be shown. Empty unless code was run.
    pub answers: Vec<Option<Value>>,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct SaveFile {
    pub scenario: String,
    pub file: ScenarioFile,
    pub text: String,
    /// What the file held when the editor last read or saved it.
    pub base: String,
    /// What to do if it holds something else by now.
    pub on_conflict: OnConflict,
}

#[derive(Debug, Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ScenarioFile {
    Toml,
    Python,
}

/// The text that loses is kept in a backup beside the file.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum OnConflict {
    Refuse,
    KeepMine,
    KeepTheirs,
}

#[derive(Debug, Serialize, TS)]
pub struct SavedFile {
    /// It differs from the text that was given if there was a conflict, and that text has not won.
    pub on_disk: String,
    /// The backup's name.
    pub backup: Option<String>,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct TryTool {
    pub scenario: String,
    /// They stand in for the folder's own.
    pub texts: Option<ScenarioTexts>,
    pub tool: String,
    pub arguments: Value,
}

#[derive(Debug, Serialize, TS)]
pub struct TriedTool {
    pub result: Option<Value>,
    pub error: Option<String>,
    /// The result or the error, as a model would read it.
    pub for_the_model: String,
    /// What a Python function printed.
    pub printed: String,
    pub exchange: Option<McpExchange>,
}

/// Cases from a spreadsheet.
#[derive(Debug, Serialize, TS)]
pub struct CaseTable {
    pub columns: Vec<CaseColumn>,
    /// Each is ready to be appended to `cases`.
    pub cases: Vec<Value>,
    /// How the table was read, and which rows were left out.
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct CaseColumn {
    pub heading: String,
    pub role: ColumnRole,
    /// Its first cell that is not empty.
    pub sample: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ColumnRole {
    Prompt,
    Answer,
    Id,
    Title,
    /// The heading gives the fact its name.
    Fact,
    Skip,
}
