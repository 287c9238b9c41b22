//! Everything that a host can ask of the service, and everything that it hears back.
//! The UI's TypeScript types are generated from these.

mod mcp;
mod overview;
mod requests;
mod update;
mod workshop;

pub use mcp::*;
pub use overview::*;
use passlight_classroom::definitions::Hearing;
pub use passlight_engine::WhatIf;
use passlight_exchange::export::secrets::Secret;
use passlight_models::{KeyPlace, LocalModel};
use passlight_trace::{
    Annotation, Breakpoints, Comparison, Decision, Difference, Facet, Filter, Finding, Hash, Hit,
    ModelCall, Price, Run, RunDiff, Step, StepPath, TrialSet, Wire,
};
pub use requests::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;
pub use update::Update;
pub use workshop::*;

use crate::{
    Audience, Collector, ConnectionCheck, Estimate, ExportFormat, ExportedFile, FoundServer,
    ImportReport, LessonProgress, LessonShelf, ModelAddress, OpenLesson, PackReport, PriceRow,
    ReadinessCheck, ReceiverStatus, Selection, ServerAddress, ServerInfo, Settings, Talk, TalkItem,
    TrialReport, TrialRequest, TrialSets, Understudy, Vote,
};

/// It has no `Debug`, because it can hold a key.
#[derive(Deserialize, TS)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum Command {
    Overview,
    SaveSettings {
        settings: Settings,
    },
    Start {
        request: StartRequest,
    },
    FollowUp {
        request: FollowUpRequest,
    },
    Cancel {
        comparison: String,
    },
    Reply {
        run: String,
        path: StepPath,
        text: Option<String>,
    },
    Decide {
        run: String,
        path: StepPath,
        decision: Decision,
    },
    Pause {
        comparison: String,
    },
    SetBreakpoints {
        comparison: String,
        breakpoints: Breakpoints,
    },
    GoOn {
        run: String,
        path: StepPath,
        order: GoOn,
    },
    Fork {
        request: ForkRequest,
    },
    Family {
        run: String,
    },
    Diff {
        left: String,
        right: String,
    },
    Workspace {
        scenario: String,
        name: String,
        run: Option<String>,
    },
    Open {
        comparison: String,
        /// Of a longer run that has ended, only this many are given.
        #[ts(optional)]
        most_steps: Option<u32>,
    },
    ModelCall {
        run: String,
        path: StepPath,
    },
    Wire {
        run: String,
        path: StepPath,
    },
    Raw {
        run: String,
        hashes: Vec<Hash>,
    },
    Findings {
        run: String,
    },
    Library {
        search: String,
        filter: Filter,
        offset: u32,
        limit: u32,
    },
    Matching {
        search: String,
        filter: Filter,
    },
    Facets {
        without_trials: bool,
    },
    Star {
        comparison: String,
        starred: bool,
    },
    Tag {
        comparison: String,
        tags: Vec<String>,
    },
    Annotate {
        run: String,
        note: Annotation,
    },
    Rename {
        comparison: String,
        title: String,
    },
    Delete {
        comparisons: Vec<String>,
    },
    DeleteRun {
        run: String,
    },
    Import {
        id: String,
        paths: Vec<String>,
    },
    ImportText {
        id: String,
        text: String,
    },
    CancelImport {
        id: String,
    },
    Receiver,
    StartReceiver {
        port: u16,
    },
    StopReceiver,
    Secrets {
        selection: Selection,
    },
    Export {
        selection: Selection,
        format: ExportFormat,
        mask: bool,
    },
    Push {
        selection: Selection,
        collector: Collector,
        mask: bool,
    },
    EstimateTrials {
        request: TrialRequest,
    },
    StartTrials {
        request: TrialRequest,
    },
    ResumeTrials {
        set: String,
        retries_failed: bool,
    },
    CancelTrials {
        set: String,
    },
    DeleteTrials {
        set: String,
    },
    TrialSets,
    TrialReport {
        set: String,
    },
    TrialsCsv {
        set: String,
    },
    Lessons,
    OpenLesson {
        lesson: String,
    },
    CopyLesson {
        lesson: String,
        folder: Option<String>,
    },
    AddLessonFolder {
        folder: String,
    },
    RemoveLessonFolder {
        folder: String,
    },
    Hearing {
        run: String,
    },
    Audience,
    SaveProgress {
        lesson: String,
        progress: LessonProgress,
    },
    SaveVote {
        run: String,
        vote: Vote,
    },
    ResetAudience,
    Talk,
    SaveRunningOrder {
        items: Vec<TalkItem>,
    },
    PinRehearsal {
        comparison: String,
        pinned: bool,
    },
    Understudy {
        comparison: String,
    },
    CheckReadiness {
        scenario: String,
        settings: Settings,
    },
    WritePack {
        folder: String,
        model: Option<String>,
    },
    LoadPack {
        folder: String,
    },
    CancelPack,
    Scenarios,
    NewScenario {
        name: String,
        parent: Option<String>,
        copy_of: Option<String>,
    },
    AddScenarioFolder {
        folder: String,
    },
    ForgetScenario {
        scenario: String,
    },
    ScenarioTexts {
        scenario: String,
    },
    CheckScenario {
        scenario: String,
        texts: ScenarioTexts,
        runs_code: bool,
    },
    EditScenario {
        toml: String,
        edits: Vec<TomlEdit>,
    },
    SaveScenarioFile {
        request: SaveFile,
    },
    TryTool {
        request: TryTool,
    },
    ReadCases {
        base64: String,
        roles: Option<Vec<ColumnRole>>,
        taken_ids: Vec<String>,
    },
    AgentScript {
        scenario: String,
    },
    ScenarioOfRun {
        run: String,
    },
    McpServers,
    AddMcpServers {
        json: String,
    },
    AgreeToMcpServer {
        name: String,
        launch: String,
    },
    ListMcpTools {
        name: String,
    },
    TrustMcpTools {
        name: String,
        tools: Vec<String>,
    },
    StopMcpServer {
        name: String,
    },
    RemoveMcpServer {
        name: String,
    },
    DescribeServer {
        server: ServerAddress,
    },
    ListModels {
        server: ServerAddress,
    },
    TestConnection {
        server: ServerAddress,
        model: Option<String>,
    },
    FindServers,
    SaveKey {
        server: ServerAddress,
        key: String,
    },
    SaveSearchKey {
        key: String,
    },
    ForgetKey {
        origin: String,
    },
    FindLocal {
        place: String,
    },
    Download {
        spec: String,
    },
    CancelDownload {
        spec: String,
    },
    DeleteModel {
        spec: String,
    },
    Prices,
    PriceOf {
        model: ModelAddress,
    },
    SavePrice {
        server: String,
        model: String,
        price: Price,
    },
    RemovePrice {
        server: String,
        model: String,
    },
}

/// The answer to the command of the same name.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "command", content = "value", rename_all = "snake_case")]
pub enum Answer {
    Overview(Box<Overview>),
    SaveSettings(()),
    Start(Comparison),
    FollowUp(Comparison),
    Cancel(()),
    Reply(()),
    Decide(()),
    /// Every lane pauses before its next effect.
    Pause(()),
    SetBreakpoints(()),
    GoOn(()),
    /// A new comparison with one lane.
    Fork(Comparison),
    /// The family's first run, unless it has been deleted, and then all its forks, oldest first.
    Family(Vec<Run>),
    Diff(Box<RunDiff>),
    /// From the snapshot of `run`, if one is given.
    Workspace(Vec<WorkspaceFile>),
    Open(OpenComparison),
    ModelCall(ModelCall),
    Wire(Box<Wire>),
    /// Records of an imported trace.
    Raw(Vec<Value>),
    Findings(Vec<Finding>),
    Library(LibraryPage),
    /// The ids of all comparisons that the library would list.
    Matching(Vec<String>),
    Facets(Vec<Facet>),
    Star(()),
    Tag(()),
    Annotate(()),
    Rename(()),
    Delete(()),
    DeleteRun(()),
    /// It comes when the import has ended.
    Import(ImportReport),
    ImportText(ImportReport),
    CancelImport(()),
    Receiver(ReceiverStatus),
    StartReceiver(ReceiverStatus),
    StopReceiver(()),
    /// What looks like a key or an e-mail address.
    Secrets(Vec<Secret>),
    Export(ExportedFile),
    /// How many spans the collector has taken.
    Push(u32),
    EstimateTrials(Estimate),
    StartTrials(TrialSet),
    ResumeTrials(TrialSet),
    CancelTrials(()),
    DeleteTrials(()),
    TrialSets(TrialSets),
    TrialReport(Box<TrialReport>),
    TrialsCsv(String),
    Lessons(LessonShelf),
    OpenLesson(OpenLesson),
    /// The new file.
    CopyLesson(String),
    AddLessonFolder(()),
    RemoveLessonFolder(()),
    /// "Is this an agent?"
    Hearing(Hearing),
    Audience(Audience),
    SaveProgress(()),
    SaveVote(()),
    ResetAudience(()),
    Talk(Talk),
    SaveRunningOrder(()),
    PinRehearsal(()),
    /// The recording that can stand in for a live comparison.
    Understudy(Understudy),
    CheckReadiness(Vec<ReadinessCheck>),
    WritePack(PackReport),
    LoadPack(PackReport),
    CancelPack(()),
    Scenarios(ScenarioShelf),
    /// Its id, as for the next.
    NewScenario(String),
    AddScenarioFolder(String),
    /// Its files stay where they are.
    ForgetScenario(()),
    ScenarioTexts(ScenarioTexts),
    CheckScenario(Box<ScenarioCheck>),
    /// The new text. Nothing is saved.
    EditScenario(String),
    SaveScenarioFile(SavedFile),
    TryTool(TriedTool),
    ReadCases(CaseTable),
    AgentScript(ExportedFile),
    /// `None` for an imported run.
    ScenarioOfRun(Option<Box<ScenarioOfRun>>),
    McpServers(Vec<McpServer>),
    AddMcpServers(McpAdded),
    /// It is refused unless `launch` is what would be started.
    AgreeToMcpServer(()),
    /// Starts the server anew. Stopping it cancels the wait.
    ListMcpTools(Box<McpListing>),
    TrustMcpTools(()),
    StopMcpServer(()),
    RemoveMcpServer(()),
    DescribeServer(ServerInfo),
    ListModels(Vec<String>),
    TestConnection(Vec<ConnectionCheck>),
    FindServers(Vec<FoundServer>),
    SaveKey(KeyPlace),
    SaveSearchKey(KeyPlace),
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

#[derive(Debug, Serialize, TS)]
pub struct OpenComparison {
    pub comparison: Comparison,
    /// The steps of each run, in the order of `comparison.runs`.
    pub steps: Vec<Vec<Step>>,
    /// Whether some run has more steps than were asked for. It then has no findings either.
    pub is_partial: bool,
    /// Of each run too, as it stands.
    pub findings: Vec<Vec<Finding>>,
    pub annotations: Vec<Vec<Annotation>>,
    /// Whether this process is running it, and so sends updates and can cancel it.
    pub running_here: bool,
    /// Those that hold, if it is running here.
    pub breakpoints: Option<Breakpoints>,
    /// What differs between the lanes besides the bot.
    pub differences: Vec<Difference>,
}

/// Saved comparisons, newest first.
#[derive(Debug, Serialize, TS)]
pub struct LibraryPage {
    pub comparisons: Vec<Comparison>,
    /// Where their runs hold the words that were searched for.
    pub hits: Vec<Hit>,
    pub has_more: bool,
}
