//! A scenario and its bots, as the UI is told of them.

use std::collections::BTreeMap;

use passlight_engine::{Bot, BotSource, ToolSource};
use passlight_trace::{Aid, Snapshot, StageOutline, StopRule, ToolSpec};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

#[derive(Debug, Serialize, TS)]
pub struct ScenarioInfo {
    pub id: String,
    pub title: String,
    pub summary: String,
    /// `None` for a bundled one.
    pub folder: Option<String>,
    /// A run with another `scenario_version` ran the scenario as it was before a change.
    pub version: String,
    pub sample_data: bool,
    /// The bots that it has, in order of rising autonomy.
    pub bots: Vec<Bot>,
    /// The bots that show best what it teaches.
    pub suggested_bots: Vec<Bot>,
    /// The tools that it has while live tools are off.
    pub tools: Vec<ToolSpec>,
    /// The tools that reach the internet once live tools are on. One may replace its namesake above.
    pub live_tools: Vec<ToolSpec>,
    /// By the name that the model sees. Built-in tools have none.
    pub tool_sources: BTreeMap<String, ToolSource>,
    /// The names of the tools whose calls wait for the user.
    pub needs_approval: Vec<String>,
    /// An agent's rule, unless its lane sets another.
    pub stop_rule: StopRule,
    pub stages: Vec<StageOutline>,
    pub cases: Vec<CaseInfo>,
    /// Whether its lanes build something that lasts from turn to turn.
    pub keeps_state: bool,
    /// A lane has those of them that its bot's abilities name.
    pub aids: Vec<Aid>,
    pub surprises: Vec<SurpriseInfo>,
    /// Its parameters are the facts behind a prompt, and the form of the `program` bot if there is one.
    pub facts: ToolSpec,
    pub system_prompts: Vec<SystemPrompt>,
}

/// A system prompt that a lane can rewrite. The host adds to it what it needs, such as the tools.
#[derive(Debug, Serialize, TS)]
pub struct SystemPrompt {
    /// Such as `bill/agent`, or `bill/workflow/extract` for a stage.
    pub id: String,
    pub bot: Bot,
    pub text: String,
}

#[derive(Debug, Serialize, TS)]
pub struct CaseInfo {
    pub id: String,
    pub title: String,
    pub prompt: String,
    pub facts: Value,
    pub kind: Option<String>,
    /// The virtual workspace that it begins with.
    pub workspace: Option<String>,
    /// Each follows the one before.
    pub follow_ups: Vec<FollowUpInfo>,
}

#[derive(Debug, Serialize, TS)]
pub struct FollowUpInfo {
    pub prompt: String,
    pub facts: Option<Value>,
}

/// To send its prompt as a follow-up is to spring it.
#[derive(Debug, Serialize, TS)]
pub struct SurpriseInfo {
    pub id: String,
    pub title: String,
    pub prompt: String,
}

#[derive(Debug, Serialize, TS)]
pub struct WorkspaceFile {
    pub path: String,
    pub bytes: u64,
    /// `None` for a binary file.
    pub text: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct BotInfo {
    pub id: Bot,
    pub title: String,
    pub tagline: String,
    pub source: BotSource,
}

impl From<Bot> for BotInfo {
    fn from(bot: Bot) -> Self {
        Self {
            id: bot,
            source: bot.source(),
            title: bot.title().into(),
            tagline: bot.tagline().into(),
        }
    }
}

/// The scenario that a run was made with.
#[derive(Debug, Serialize, TS)]
pub struct ScenarioOfRun {
    pub info: ScenarioInfo,
    pub snapshot: Snapshot,
}
