//! What was asked, and how it turned out.

pub mod aid;
pub mod family;
pub mod snapshot;
pub mod switches;
pub mod totals;
pub mod verdict;

use std::collections::BTreeMap;
use std::iter::successors;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{
    Author, ForkKind, Hash, Imported, Parent, Price, Problem, State, Switches, Totals, Verdict,
};

/// Runs that were started together on one prompt, one per lane. A run made
/// alone is a comparison with one lane. Each follow-up adds a run to every lane.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Comparison {
    pub id: String,
    pub title: String,
    /// Microseconds since 1970.
    pub created_at: i64,
    pub origin: Origin,
    pub runs: Vec<Run>,
    #[serde(default)]
    pub starred: bool,
    #[serde(default)]
    pub tags: Vec<String>,
}

impl Comparison {
    /// A title from the beginning of a prompt.
    pub fn title_from(prompt: &str) -> String {
        const LONGEST: usize = 80;
        let line = prompt.split_whitespace().take(LONGEST).collect::<Vec<_>>().join(" ");
        match line.char_indices().nth(LONGEST) {
            Some((end, _)) => format!("{}…", line[..end].trim_end()),
            None => line,
        }
    }

    /// The runs of the latest turn, one per lane.
    pub fn latest_runs(&self) -> impl Iterator<Item = &Run> {
        let latest = self.runs.iter().map(|run| run.setup.turn).max();
        self.runs.iter().filter(move |run| Some(run.setup.turn) == latest)
    }

    /// `run`, after the earlier turns of its lane.
    pub fn lane_up_to(&self, run: &Run) -> Vec<&Run> {
        self.lane_of(&run.id).into_iter().filter(|it| it.setup.turn <= run.setup.turn).collect()
    }

    /// All runs of the lane that `run` is in, first turn first.
    pub fn lane_of(&self, run: &str) -> Vec<&Run> {
        let before =
            |run: &&Run| self.runs.iter().find(|each| run.setup.follows.as_ref() == Some(&each.id));
        let after =
            |run: &&Run| self.runs.iter().find(|each| each.setup.follows.as_ref() == Some(&run.id));
        let given = self.runs.iter().find(|each| each.id == run);
        let first = successors(given, before).take(self.runs.len()).last();
        successors(first, after).take(self.runs.len()).collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// Run by the user.
    User,
    /// Recorded beforehand and bundled with the app.
    RecordedExample,
    /// Bundled with the app. The engine and the tools really ran, but the model's replies were written beforehand.
    ScriptedExample,
    /// Read from another tool's trace.
    Imported,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Run {
    pub id: String,
    pub comparison: String,
    pub setup: Setup,
    pub outcome: Outcome,
    pub totals: Totals,
}

impl Run {
    /// Its own id, unless it is a copy of an earlier turn, which stands for the run that was copied.
    pub fn original(&self) -> &str {
        let copied =
            self.setup.parent.as_ref().filter(|parent| parent.kind == ForkKind::EarlierTurn);
        copied.map_or(&self.id, |parent| &parent.run)
    }

    /// What the lane has built. A run that has not ended, or never began, has what it started from.
    pub fn state(&self) -> Option<&State> {
        self.outcome.state.as_ref().or(self.setup.state.as_ref())
    }

    /// What an imported run is called until the user renames it.
    pub fn usual_title(&self) -> String {
        let from = self.setup.imported.iter().flat_map(|from| from.agent.iter().chain(&from.file));
        let mut names = [&self.setup.prompt].into_iter().chain(from);
        Comparison::title_from(
            names.find(|name| !name.trim().is_empty()).map_or("A trace", |name| name),
        )
    }

    /// The id of the first run of its family.
    pub fn root(&self) -> &str {
        self.setup.parent.as_ref().map_or(&self.id, |parent| &parent.root)
    }
}

/// What a run was asked to do. It never holds a key.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Setup {
    /// Empty for an imported run.
    pub bot: String,
    /// Empty for an imported run, and for one that continues it.
    pub scenario: String,
    /// `None` for a freely typed prompt.
    pub case: Option<String>,
    pub prompt: String,
    /// The typed values behind the prompt, if they are known. Only the `program` bot sees them.
    pub facts: Option<Value>,
    /// Such as `local:starter`, `openai:NAME` or `you`. `None` for a bot that needs none.
    /// After a handover, it is the model that has taken over.
    pub model: Option<String>,
    pub base_url: Option<String>,
    /// `None` leaves it to the model: 0 for a local one, the server's default otherwise.
    pub temperature: Option<f64>,
    pub seed: Option<u32>,
    pub max_passes: u32,
    pub token_budget: Option<u64>,
    #[serde(default)]
    pub switches: Switches,
    /// The system prompts that the user rewrote, by their id.
    #[serde(default)]
    pub system_prompts: BTreeMap<String, String>,
    /// The model's price when the run began, so that a later edit does not change its cost.
    pub price: Option<Price>,
    /// Whether the tools answer from made-up sample data.
    pub sample_data: bool,
    /// A workflow's stages, so that its diagram can be drawn before they have run.
    pub stages: Vec<StageOutline>,
    /// 0 for the first prompt, 1 for the first follow-up, and so on.
    #[serde(default)]
    pub turn: u32,
    /// The id of this lane's run in the turn before.
    pub follows: Option<String>,
    /// The most tokens of earlier turns that trimmed memory keeps. `None` goes by the model's context.
    pub memory_tokens: Option<u64>,
    /// The virtual workspace that the conversation began with, if the scenario has any.
    pub workspace: Option<String>,
    /// What the lane's earlier turns have built.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub state: Option<State>,
    /// The tools that reach the internet. With any, there is no verdict.
    #[serde(default)]
    pub live_tools: Vec<String>,
    /// Whether a server is asked for token probabilities. A local model always gives them.
    #[serde(default)]
    pub probabilities: bool,
    /// Changes whenever the scenario's files or tools do.
    pub scenario_version: Option<String>,
    /// Names the scenario's `Snapshot`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub snapshot: Option<Hash>,
    /// Set for a fork.
    pub parent: Option<Parent>,
    /// Set for a run that was read from another tool's trace.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub imported: Option<Imported>,
    /// Whether it came in a Passlight file, which anyone may have written.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub from_file: bool,
    /// Whether it forks or follows such a run, and so goes on from a stranger's scenario and messages.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub descends_from_file: bool,
    /// Whether it is a copy whose secrets were masked. The original takes its place when it is imported.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub masked: bool,
}

impl Setup {
    /// Null if nothing has been built.
    pub fn state_value(&self) -> Value {
        self.state.as_ref().map(|state| state.value.clone()).unwrap_or_default()
    }

    /// If not, its model and its server are a stranger's choice, and nothing may be sent to them.
    pub fn was_made_here(&self) -> bool {
        self.imported.is_none() && !self.from_file
    }

    pub fn has_a_strangers_steps(&self) -> bool {
        self.from_file || self.descends_from_file
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct StageOutline {
    pub name: String,
    /// `model` or `tool`.
    pub worker: Author,
    #[serde(default)]
    pub shape: StageShape,
    /// The names of its routes, its voters or the stages that it repeats.
    #[serde(default)]
    pub parts: Vec<String>,
    /// The worker of each part.
    #[serde(default)]
    pub part_workers: Vec<Author>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum StageShape {
    #[default]
    Single,
    Route,
    Vote,
    Repeat,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Outcome {
    pub status: Status,
    pub stop_reason: Option<StopReason>,
    pub error: Option<Problem>,
    pub answer: Option<String>,
    /// `None` without facts to judge by, with live tools, if the user overruled the run, or if it did not finish.
    pub verdict: Option<Verdict>,
    /// What the lane had built when the run ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub state: Option<State>,
    /// What the user should know of the run as a whole, such as an edit that found no place.
    #[serde(default)]
    pub notes: Vec<String>,
    /// The user edited the question in its messages, so the facts of the prompt no longer hold.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub question_was_edited: bool,
}

impl Outcome {
    pub fn failed(problem: Problem) -> Self {
        Self { error: Some(problem), ..Self::ended(Status::Failed, StopReason::Error) }
    }

    pub fn cancelled() -> Self {
        Self::ended(Status::Cancelled, StopReason::Cancelled)
    }

    pub fn ended(status: Status, reason: StopReason) -> Self {
        Self { status, stop_reason: Some(reason), ..Self::default() }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    #[default]
    Running,
    /// Ended by itself or at a limit. A wrong answer is a finished run too.
    Finished,
    Failed,
    Cancelled,
    /// Its process went away before it ended.
    Interrupted,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum StopReason {
    /// A bot with fixed steps ran the last of them.
    LastStep,
    /// The model's reply asked for no tool.
    NoToolCall,
    /// The model's reply held no code.
    NoCode,
    /// The model called `agent_finish`.
    FinishTool,
    /// The model's structured reply said `done`.
    DoneFlag,
    /// A planner's review added no task.
    PlanDone,
    /// A program got a follow-up with no typed values, and cannot read text.
    NoForm,
    /// The model asked a question, and nobody answered.
    Unanswered,
    /// The model's replies kept failing to fit a form, or to be a sound plan.
    RetryLimit,
    /// The run had made as many model calls as it may.
    PassLimit,
    /// The run had used as many tokens as it may.
    TokenBudget,
    /// A token limit cut the model's reply short.
    ReplyCutOff,
    Error,
    Cancelled,
}
