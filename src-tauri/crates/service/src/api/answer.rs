//! What a host gets back.

use passlight_classroom::definitions::Hearing;
use passlight_exchange::export::secrets::Secret;
use passlight_models::{KeyPlace, LocalModel};
use passlight_trace::{Comparison, Facet, Finding, ModelCall, Price, Run, RunDiff, TrialSet, Wire};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::Overview;
use crate::exports::ExportedFile;
use crate::library::imports::ImportReport;
use crate::library::{LibraryPage, OpenComparison};
use crate::models::connection::ConnectionCheck;
use crate::models::prices::PriceRow;
use crate::models::servers::{FoundServer, ServerInfo};
use crate::scenarios::descriptions::{ScenarioOfRun, WorkspaceFile};
use crate::scenarios::mcp::{McpAdded, McpListing, McpServer};
use crate::scenarios::workshop::types::{
    CaseTable, SavedFile, ScenarioCheck, ScenarioShelf, ScenarioTexts, TriedTool,
};
use crate::teaching::audience::Audience;
use crate::teaching::lessons::{LessonShelf, OpenLesson};
use crate::teaching::pack::PackReport;
use crate::teaching::readiness::ReadinessCheck;
use crate::teaching::talk::{Talk, TalkItem, Understudy};
use crate::trials::{Estimate, TrialReport, TrialSets};
use crate::updates::ReceiverStatus;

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
    Judge(Vec<Run>),
    /// How many runs were judged.
    JudgeTrials(u32),
    DecideVerdict(Box<Run>),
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
    OpenMasked(OpenComparison),
    CountNotes(u32),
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
    MaskedTrialReport(Box<TrialReport>),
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
    /// The items as they are saved now.
    SaveRunningOrder(Vec<TalkItem>),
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
