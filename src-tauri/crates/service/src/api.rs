//! Everything that a host can ask of the service, and everything that it hears back.
//! The UI's TypeScript types are generated from these.

use passlight_models::{Activity, Api, KeyPlace, LocalModel, Machine, Preparation, SavedKey};
use passlight_trace::{
    Comparison, Difference, ModelCall, Price, Problem, Run, StageOutline, Step, StepPath, ToolSpec,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{
    ConnectionCheck, Download, FoundServer, ModelAddress, PriceRow, ServerAddress, ServerInfo,
    Settings,
};

/// It has no `Debug`, because it can hold a key.
#[derive(Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum Command {
    Overview,
    SaveSettings { settings: Settings },
    Start { request: StartRequest },
    Cancel { comparison: String },
    Reply { run: String, path: StepPath, text: Option<String> },
    Open { comparison: String },
    ModelCall { run: String, path: StepPath },
    Library { search: String, offset: u32, limit: u32 },
    Rename { comparison: String, title: String },
    Delete { comparison: String },
    DeleteRun { run: String },
    DescribeServer { server: ServerAddress },
    ListModels { server: ServerAddress },
    TestConnection { server: ServerAddress, model: Option<String> },
    FindServers,
    SaveKey { server: ServerAddress, key: String },
    ForgetKey { origin: String },
    FindLocal { place: String },
    Download { spec: String },
    CancelDownload { spec: String },
    DeleteModel { spec: String },
    Prices,
    PriceOf { model: ModelAddress },
    SavePrice { server: String, model: String, price: Price },
    RemovePrice { server: String, model: String },
}

/// The answer to the command of the same name.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "command", content = "value", rename_all = "snake_case")]
pub enum Answer {
    Overview(Box<Overview>),
    SaveSettings(()),
    Start(Comparison),
    Cancel(()),
    Reply(()),
    Open(OpenComparison),
    ModelCall(ModelCall),
    Library(LibraryPage),
    Rename(()),
    Delete(()),
    DeleteRun(()),
    DescribeServer(ServerInfo),
    ListModels(Vec<String>),
    TestConnection(Vec<ConnectionCheck>),
    FindServers(Vec<FoundServer>),
    SaveKey(KeyPlace),
    ForgetKey(()),
    FindLocal(Vec<LocalModel>),
    Download(()),
    CancelDownload(()),
    DeleteModel(()),
    Prices(Vec<PriceRow>),
    PriceOf(Option<Price>),
    SavePrice(()),
    RemovePrice(()),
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
    pub providers: Vec<Provider>,
    pub keys: Vec<SavedKey>,
    /// Those that are still going.
    pub downloads: Vec<Download>,
    pub machine: Machine,
    /// Troubles that do not stop the app, such as a slow build or an unreadable data folder.
    pub warnings: Vec<Problem>,
}

#[derive(Debug, Serialize, TS)]
pub struct Provider {
    pub id: String,
    pub title: String,
    pub api: Api,
    pub base_url: String,
    /// A hosted provider needs a key. The others run on the user's own computer.
    pub hosted: bool,
    pub key_variable: Option<String>,
    /// Where to get a key, or how to start the server.
    pub help: String,
    pub key: KeyPlace,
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
    /// The function of the `program` bot. Its parameters are the form, and the facts behind a prompt.
    pub program: ToolSpec,
    pub system_prompts: Vec<SystemPrompt>,
}

/// A system prompt that a lane can rewrite. The host adds to it what it needs, such as the tools.
#[derive(Debug, Serialize, TS)]
pub struct SystemPrompt {
    /// Such as `bill/agent`, or `bill/workflow/extract` for a stage.
    pub id: String,
    pub bot: String,
    pub text: String,
}

#[derive(Debug, Serialize, TS)]
pub struct CaseInfo {
    pub id: String,
    pub title: String,
    pub prompt: String,
    pub facts: Value,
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
    /// What differs between the lanes besides the bot.
    pub differences: Vec<Difference>,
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
    Preparing { comparison: String, model: String, preparation: Option<Preparation> },
    /// A download that was asked for by itself has made progress or ended.
    Download { download: Download },
    /// A step began, got a note or ended.
    Step { run: String, step: Box<Step> },
    /// What an unfinished model call is doing, and all that it has written so far.
    Draft { run: String, path: StepPath, activity: Activity, text: String, reasoning: String },
    /// A run's totals or outcome changed.
    Run { run: Box<Run> },
    /// The listener fell behind and lost updates, so it should open the comparison again.
    Missed,
}
