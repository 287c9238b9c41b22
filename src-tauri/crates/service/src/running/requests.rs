//! How a host asks for a run to start, go on or fork.

use passlight_engine::WhatIf;
use passlight_trace::{Breakpoints, Edit, Memory, Pace, StepPath};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::settings::{ModelAddress, Settings};

#[derive(Debug, Clone, Deserialize, TS)]
pub struct StartRequest {
    pub scenario: String,
    pub question: Question,
    pub settings: Settings,
    #[serde(default)]
    #[ts(as = "Option<Breakpoints>", optional)]
    pub breakpoints: Breakpoints,
}

/// Every lane goes on with the model and the switches that it has.
#[derive(Debug, Clone, Deserialize, TS)]
pub struct FollowUpRequest {
    pub comparison: String,
    pub text: String,
    /// The typed values behind it. Without them there is no verdict, and a program cannot answer.
    pub facts: Option<Value>,
    /// For all lanes. `None` leaves each lane's as it was.
    pub memory: Option<Memory>,
    /// Only the retries, the timeout, `memory_tokens` and `live` are taken from these.
    pub settings: Settings,
    #[serde(default)]
    #[ts(as = "Option<Breakpoints>", optional)]
    pub breakpoints: Breakpoints,
}

/// What the user tells a paused step. After an edit that does not fit, it goes on waiting.
#[derive(Debug, Clone, Default, Deserialize, TS)]
#[serde(default)]
pub struct GoOn {
    pub edit: Option<Edit>,
    /// Takes the model's seat from now on, and this call too unless it has a reply. `you` is the user.
    pub model: Option<ModelAddress>,
    pub pace: Pace,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct ForkRequest {
    /// A saved run, or one of an example.
    pub run: String,
    pub change: ForkChange,
    /// From the fork on. `None` keeps the parent's, or takes that of the settings if the parent was scripted.
    pub model: Option<ModelAddress>,
    /// `None` keeps the parent's, as do the next three.
    pub max_passes: Option<u32>,
    pub token_budget: Option<u64>,
    pub temperature: Option<f64>,
    pub seed: Option<u32>,
    /// Takes the scenario as it is now, and not the parent's snapshot of it.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub uses_current_scenario: bool,
    /// The retries, the timeout, `probabilities` and `live` are taken from these.
    pub settings: Settings,
    /// They hold once the replay is over.
    #[serde(default)]
    #[ts(as = "Option<Breakpoints>", optional)]
    pub breakpoints: Breakpoints,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum ForkChange {
    /// Replays every step that ended, and goes on from there.
    Resume,
    /// Runs everything on another prompt, with no verdict unless there are facts.
    Prompt {
        text: String,
        facts: Option<Value>,
    },
    /// Any step or group. For one of the host's own, the run is live from the next effect on.
    Again {
        step: StepPath,
    },
    Edit {
        step: StepPath,
        edit: Edit,
    },
    /// For a tool's step.
    WhatIf {
        step: StepPath,
        what: WhatIf,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Question {
    /// A case of the scenario; `None` is its first.
    Case { id: Option<String> },
    /// A freely typed prompt. It gets a verdict only if the facts behind it are given.
    Prompt { text: String, facts: Option<Value> },
}
