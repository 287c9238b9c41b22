//! Everything that a host can ask of the service, and everything that it hears back.
//! The UI's TypeScript types are generated from these.

use passlight_models::{Activity, LocalModel, Preparation};
use passlight_trace::{
    Comparison, ModelCall, Problem, Run, StageOutline, Step, StepPath, ToolSpec,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::Settings;

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum Command {
    Overview,
    SaveSettings { settings: Settings },
    Start { request: StartRequest },
    Cancel { comparison: String },
    Open { comparison: String },
    ModelCall { run: String, path: StepPath },
    Library { search: String, offset: u32, limit: u32 },
    Rename { comparison: String, title: String },
    Delete { comparison: String },
    DeleteRun { run: String },
}

/// The answer to the command of the same name.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "command", content = "value", rename_all = "snake_case")]
pub enum Answer {
    Overview(Overview),
    SaveSettings(()),
    Start(Comparison),
    Cancel(()),
    Open(OpenComparison),
    ModelCall(ModelCall),
    Library(LibraryPage),
    Rename(()),
    Delete(()),
    DeleteRun(()),
}

/// What the UI needs to draw its pickers.
#[derive(Debug, Serialize, TS)]
pub struct Overview {
    pub scenarios: Vec<ScenarioInfo>,
    /// In order of rising autonomy.
    pub bots: Vec<BotInfo>,
    pub local_models: Vec<LocalModel>,
    /// Bundled recordings. They open like any comparison, and cannot be changed.
    pub examples: Vec<Comparison>,
    pub settings: Settings,
    /// Whether `OPENAI_API_KEY` is set.
    pub has_openai_key: bool,
    /// Troubles that do not stop the app, such as a slow build or an unreadable data folder.
    pub warnings: Vec<Problem>,
}

#[derive(Debug, Serialize, TS)]
pub struct ScenarioInfo {
    pub id: String,
    pub title: String,
    pub summary: String,
    pub sample_data: bool,
    pub tools: Vec<ToolSpec>,
    pub stages: Vec<StageOutline>,
    pub cases: Vec<CaseInfo>,
}

#[derive(Debug, Serialize, TS)]
pub struct CaseInfo {
    pub id: String,
    pub title: String,
    pub prompt: String,
}

#[derive(Debug, Serialize, TS)]
pub struct BotInfo {
    pub id: String,
    pub title: String,
    pub tagline: String,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct StartRequest {
    pub scenario: String,
    pub question: Question,
    /// One lane for each. Empty means all of them.
    pub bots: Vec<String>,
    pub settings: Settings,
}

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Question {
    /// A case of the scenario; `None` is its first.
    Case { id: Option<String> },
    /// A freely typed prompt. It gets a verdict only if the facts behind it are given.
    Prompt { text: String, facts: Option<Value> },
}

#[derive(Debug, Serialize, TS)]
pub struct OpenComparison {
    pub comparison: Comparison,
    /// The steps of each run, in the order of `comparison.runs`.
    pub steps: Vec<Vec<Step>>,
    /// Whether this process is running it, and so sends updates and can cancel it.
    pub running_here: bool,
}

/// Saved comparisons, newest first.
#[derive(Debug, Serialize, TS)]
pub struct LibraryPage {
    pub comparisons: Vec<Comparison>,
    pub has_more: bool,
}

/// News about work in progress. Each update replaces the last one about the same thing.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Update {
    /// The model is being downloaded, converted or loaded; `None` once that is over.
    Preparing { comparison: String, preparation: Option<Preparation> },
    /// A step began, got a note or ended.
    Step { run: String, step: Box<Step> },
    /// What an unfinished model call is doing, and all that it has written so far.
    Draft { run: String, path: StepPath, activity: Activity, text: String, reasoning: String },
    /// A run's totals or outcome changed.
    Run { run: Box<Run> },
    /// The listener fell behind and lost updates, so it should open the comparison again.
    Missed,
}
