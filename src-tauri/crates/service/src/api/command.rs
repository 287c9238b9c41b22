//! What a host can ask.

use passlight_trace::{Annotation, Breakpoints, Decision, Filter, Hash, Price, StepPath};
use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use crate::exports::{Collector, ExportFormat, Selection};
use crate::home::toml_edits::TomlEdit;
use crate::models::servers::ServerAddress;
use crate::running::requests::{FollowUpRequest, ForkRequest, GoOn, StartRequest};
use crate::scenarios::workshop::types::{ColumnRole, SaveFile, ScenarioTexts, TryTool};
use crate::settings::{ModelAddress, Settings};
use crate::teaching::audience::{LessonProgress, Vote};
use crate::teaching::talk::TalkItem;
use crate::trials::TrialRequest;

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
    /// Every lane of that run's turn. Without facts, by those that its case has now, or else its own.
    Judge {
        run: String,
        #[ts(optional)]
        facts: Option<Value>,
    },
    JudgeTrials {
        set: String,
    },
    /// `None` takes the user's decision back.
    DecideVerdict {
        run: String,
        correct: Option<bool>,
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
        /// Leaves erasing the remains, which rewrites the library, to the last of several deletes.
        #[serde(default)]
        #[ts(as = "Option<bool>", optional)]
        more_follow: bool,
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
    /// A run with the turns before it, for a picture that is saved.
    OpenMasked {
        run: String,
    },
    CountNotes {
        selection: Selection,
    },
    Export {
        selection: Selection,
        format: ExportFormat,
        mask: bool,
        /// Without it, the user's notes go only into a Passlight file that is not masked.
        #[ts(optional)]
        notes: Option<bool>,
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
    /// For a picture that is saved.
    MaskedTrialReport {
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
        /// The items as the caller last saw them. What has changed elsewhere since is then kept too.
        #[ts(optional)]
        base: Option<Vec<TalkItem>>,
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
        /// The facts that the scenario's judge takes. A column with such a heading is no answer.
        #[serde(default)]
        #[ts(as = "Option<Vec<String>>", optional)]
        known_facts: Vec<String>,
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
