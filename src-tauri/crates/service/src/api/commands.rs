//! What a host can ask, and what it gets back. `service/answer.rs` says which part answers.

use passlight_classroom::definitions::Hearing;
use passlight_exchange::export::secrets::Secret;
use passlight_models::LocalModel;
use passlight_net::KeyPlace;
use passlight_trace::{
    Annotation, Breakpoints, Comparison, Decision, Facet, Filter, Finding, Hash, ModelCall, Price,
    Run, RunDiff, StepPath, TrialSet, Wire,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::IntoStaticStr;
use ts_rs::TS;

use super::Overview;
use crate::exports::{Collector, ExportFormat, ExportedFile, Selection};
use crate::home::toml_edits::TomlEdit;
use crate::library::imports::ImportReport;
use crate::library::{LibraryPage, OpenComparison};
use crate::models::connection::ConnectionCheck;
use crate::models::prices::PriceRow;
use crate::models::servers::{FoundServer, ServerAddress, ServerInfo};
use crate::running::requests::{FollowUpRequest, ForkRequest, GoOn, StartRequest};
use crate::scenarios::descriptions::{ScenarioOfRun, WorkspaceFile};
use crate::scenarios::mcp::{McpAdded, McpListing, McpServer};
use crate::scenarios::workshop::types::{
    CaseTable, ColumnRole, SaveFile, SavedFile, ScenarioCheck, ScenarioShelf, ScenarioTexts,
    TriedTool, TryTool,
};
use crate::settings::{ModelAddress, Settings};
use crate::teaching::audience::{Audience, LessonProgress, Vote};
use crate::teaching::lessons::{LessonShelf, OpenLesson};
use crate::teaching::pack::PackReport;
use crate::teaching::readiness::ReadinessCheck;
use crate::teaching::running_order::TalkItem;
use crate::teaching::talk::{Talk, Understudy};
use crate::trials::{Estimate, TrialReport, TrialRequest, TrialSets};
use crate::updates::ReceiverStatus;

/// Makes two enums of one list, so that each command stands beside the type of its answer.
macro_rules! commands {
    ($($(#[$doc:meta])* $name:ident $({ $($fields:tt)* })? -> $answer:ty;)*) => {
        /// It has no `Debug`, because it can hold a key.
        #[derive(Deserialize, IntoStaticStr, TS)]
        #[serde(tag = "command", rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum Command {
            $($(#[$doc])* $name $({ $($fields)* })?,)*
        }

        /// The answer to the command of the same name.
        #[derive(Debug, Serialize, TS)]
        #[serde(tag = "command", content = "value", rename_all = "snake_case")]
        pub enum Answer {
            $($name($answer),)*
        }
    };
}

commands! {
    // Settings
    Overview -> Box<Overview>;
    SaveSettings { settings: Settings } -> ();

    // Running
    Start { request: StartRequest } -> Comparison;
    FollowUp { request: FollowUpRequest } -> Comparison;
    Cancel { comparison: String } -> ();
    Reply { run: String, path: StepPath, text: Option<String> } -> ();
    Decide { run: String, path: StepPath, decision: Decision } -> ();
    /// Every lane pauses before its next effect.
    Pause { comparison: String } -> ();
    SetBreakpoints { comparison: String, breakpoints: Breakpoints } -> ();
    GoOn { run: String, path: StepPath, order: GoOn } -> ();
    /// A new comparison with one lane.
    Fork { request: ForkRequest } -> Comparison;

    // Reading a run
    /// The family's first run, unless it has been deleted, and then all its forks, oldest first.
    Family { run: String } -> Vec<Run>;
    Diff { left: String, right: String } -> Box<RunDiff>;
    /// From the snapshot of `run`, if one is given.
    Workspace { scenario: String, name: String, run: Option<String> } -> Vec<WorkspaceFile>;
    Open {
        comparison: String,
        /// Of a longer run that has ended, only this many are given.
        #[ts(optional)]
        most_steps: Option<u32>,
    } -> OpenComparison;
    ModelCall { run: String, path: StepPath } -> ModelCall;
    Wire { run: String, path: StepPath } -> Box<Wire>;
    /// Records of an imported trace.
    Raw { run: String, hashes: Vec<Hash> } -> Vec<Value>;
    Findings { run: String } -> Vec<Finding>;

    // Verdicts
    /// Every lane of that run's turn. Without facts, by those that its case has now, or else its own.
    Judge { run: String, #[ts(optional)] facts: Option<Value> } -> Vec<Run>;
    /// How many runs were judged.
    JudgeTrials { set: String } -> u32;
    /// `None` takes the user's decision back.
    DecideVerdict { run: String, correct: Option<bool> } -> Box<Run>;

    // The library
    Library { search: String, filter: Filter, offset: u32, limit: u32 } -> LibraryPage;
    /// The ids of all comparisons that the library would list.
    Matching { search: String, filter: Filter } -> Vec<String>;
    Facets { without_trials: bool } -> Vec<Facet>;
    Star { comparison: String, starred: bool } -> ();
    Tag { comparison: String, tags: Vec<String> } -> ();
    Annotate { run: String, note: Annotation } -> ();
    Rename { comparison: String, title: String } -> ();
    Delete {
        comparisons: Vec<String>,
        /// Leaves erasing the remains, which rewrites the library, to the last of several deletes.
        #[serde(default)]
        #[ts(as = "Option<bool>", optional)]
        more_follow: bool,
    } -> ();
    DeleteRun { run: String } -> ();

    // Importing and exporting
    /// It comes when the import has ended.
    Import { id: String, paths: Vec<String> } -> ImportReport;
    ImportText { id: String, text: String } -> ImportReport;
    CancelImport { id: String } -> ();
    Receiver -> ReceiverStatus;
    StartReceiver { port: u16 } -> ReceiverStatus;
    StopReceiver -> ();
    /// What looks like a key or an e-mail address.
    Secrets { selection: Selection } -> Vec<Secret>;
    /// A run with the turns before it, for a picture that is saved.
    OpenMasked { run: String } -> OpenComparison;
    CountNotes { selection: Selection } -> u32;
    Export {
        selection: Selection,
        format: ExportFormat,
        mask: bool,
        /// Without it, the user's notes go only into a Passlight file that is not masked.
        #[ts(optional)]
        notes: Option<bool>,
    } -> ExportedFile;
    /// How many spans the collector has taken.
    Push { selection: Selection, collector: Collector, mask: bool } -> u32;

    // Trials
    EstimateTrials { request: TrialRequest } -> Estimate;
    StartTrials { request: TrialRequest } -> TrialSet;
    ResumeTrials { set: String, retries_failed: bool } -> TrialSet;
    CancelTrials { set: String } -> ();
    DeleteTrials { set: String } -> ();
    TrialSets -> TrialSets;
    TrialReport { set: String } -> Box<TrialReport>;
    /// For a picture that is saved.
    MaskedTrialReport { set: String } -> Box<TrialReport>;
    TrialsCsv { set: String } -> String;

    // Lessons
    Lessons -> LessonShelf;
    OpenLesson { lesson: String } -> OpenLesson;
    /// The new file.
    CopyLesson { lesson: String, folder: Option<String> } -> String;
    AddLessonFolder { folder: String } -> ();
    RemoveLessonFolder { folder: String } -> ();
    /// "Is this an agent?"
    Hearing { run: String } -> Hearing;
    Audience -> Audience;
    SaveProgress { lesson: String, progress: LessonProgress } -> ();
    SaveVote { run: String, vote: Vote } -> ();
    ResetAudience -> ();

    // Talks and class packs
    Talk -> Talk;
    /// The items as they are saved now.
    SaveRunningOrder {
        items: Vec<TalkItem>,
        /// The items as the caller last saw them. What has changed elsewhere since is then kept too.
        #[ts(optional)]
        base: Option<Vec<TalkItem>>,
    } -> Vec<TalkItem>;
    PinRehearsal { comparison: String, pinned: bool } -> ();
    /// The recording that can stand in for a live comparison.
    Understudy { comparison: String } -> Understudy;
    CheckReadiness { scenario: String, settings: Settings } -> Vec<ReadinessCheck>;
    WritePack { folder: String, model: Option<String> } -> PackReport;
    LoadPack { folder: String } -> PackReport;
    CancelPack -> ();

    // The Workshop
    Scenarios -> ScenarioShelf;
    /// Its id, as for the next.
    NewScenario { name: String, parent: Option<String>, copy_of: Option<String> } -> String;
    AddScenarioFolder { folder: String } -> String;
    /// Its files stay where they are.
    ForgetScenario { scenario: String } -> ();
    ScenarioTexts { scenario: String } -> ScenarioTexts;
    CheckScenario { scenario: String, texts: ScenarioTexts, runs_code: bool } -> Box<ScenarioCheck>;
    /// The new text. Nothing is saved.
    EditScenario { toml: String, edits: Vec<TomlEdit> } -> String;
    SaveScenarioFile { request: SaveFile } -> SavedFile;
    TryTool { request: TryTool } -> TriedTool;
    ReadCases {
        base64: String,
        roles: Option<Vec<ColumnRole>>,
        taken_ids: Vec<String>,
        /// The facts that the scenario's judge takes. A column with such a heading is no answer.
        #[serde(default)]
        #[ts(as = "Option<Vec<String>>", optional)]
        known_facts: Vec<String>,
    } -> CaseTable;
    AgentScript { scenario: String } -> ExportedFile;
    /// `None` for an imported run.
    ScenarioOfRun { run: String } -> Option<Box<ScenarioOfRun>>;

    // MCP servers
    McpServers -> Vec<McpServer>;
    AddMcpServers { json: String } -> McpAdded;
    /// It is refused unless `launch` is what would be started.
    AgreeToMcpServer { name: String, launch: String } -> ();
    /// Starts the server anew. Stopping it cancels the wait.
    ListMcpTools { name: String } -> Box<McpListing>;
    TrustMcpTools { name: String, tools: Vec<String> } -> ();
    StopMcpServer { name: String } -> ();
    RemoveMcpServer { name: String } -> ();

    // Models
    DescribeServer { server: ServerAddress } -> ServerInfo;
    ListModels { server: ServerAddress } -> Vec<String>;
    TestConnection { server: ServerAddress, model: Option<String> } -> Vec<ConnectionCheck>;
    FindServers -> Vec<FoundServer>;
    SaveKey { server: ServerAddress, key: String } -> KeyPlace;
    SaveSearchKey { key: String } -> KeyPlace;
    ForgetKey { origin: String } -> ();
    FindLocal { place: String } -> Vec<LocalModel>;
    Download { spec: String } -> ();
    CancelDownload { spec: String } -> ();
    DeleteModel { spec: String } -> ();
    Prices -> Vec<PriceRow>;
    PriceOf { model: ModelAddress } -> Option<Price>;
    SavePrice { server: String, model: String, price: Price } -> ();
    RemovePrice { server: String, model: String } -> ();
}
