//! The choices that outlast a run, kept in `settings.json` in the data folder.

mod live_tools;

use std::collections::BTreeMap;
use std::time::Duration;

use passlight_engine::Bot;
use passlight_models::{Choice, LocalChoice, Patience, Scripted};
use passlight_trace::{Problem, Result, Setup, Switches, files};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::live_tools::{LiveTools, SearchEngine};
use crate::home::{Home, user_file};

const FILE: &str = "settings.json";
const MOST_PASSES: u32 = 10_000;
pub const MOST_LANES: usize = 7;
const MOST_RETRIES: u32 = 100;
const LONGEST_TIMEOUT_SECONDS: f64 = 86_400.0;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Settings {
    /// Such as `local:starter` or `anthropic:NAME`. With `you`, the user takes the model's seat.
    pub model: String,
    /// The model's server, if that is not its API's usual one. Local models ignore it.
    pub base_url: Option<String>,
    /// From 0 to 2. `None` is 0 for a local model, and the server's default otherwise.
    pub temperature: Option<f64>,
    pub seed: Option<u32>,
    /// The most model calls that one run may make.
    pub max_passes: u32,
    /// How often a request is sent again after a passing fault.
    pub retries: u32,
    /// How long a server may stay silent.
    pub timeout_seconds: f64,
    /// A run makes no more model calls once it has used this many tokens, in and out together.
    pub token_budget: Option<u64>,
    /// The most tokens of earlier turns that trimmed memory keeps. `None` goes by the model's context.
    pub memory_tokens: Option<u64>,
    /// Whether servers are asked for token probabilities. Not all give them.
    pub probabilities: bool,
    pub live: LiveTools,
    /// The lanes of a comparison, in order.
    pub lanes: Vec<LaneSettings>,
    /// Server models and GGUF files that the user has added, for the pickers.
    pub shortlist: Vec<ModelAddress>,
}

/// What is `None` here is taken from the settings of the whole comparison.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct LaneSettings {
    /// As text, so that an unknown one gets an error which lists the choices.
    #[ts(as = "Bot")]
    pub bot: String,
    pub model: Option<ModelAddress>,
    pub temperature: Option<f64>,
    pub seed: Option<u32>,
    /// An `agent` lane has them all. Every lane with a model has `memory`, and `code` and `planner` have `tools_off`.
    pub switches: Switches,
    /// Rewritten system prompts, by their id. Those of other scenarios are kept for later.
    pub system_prompts: BTreeMap<String, String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ModelAddress {
    pub spec: String,
    pub base_url: Option<String>,
}

impl ModelAddress {
    /// The model that a run goes on with, or `None` if that is the user's own: a script has no
    /// reply to anything new, and a file does not choose where anything is sent.
    pub fn kept_from(run: &Setup) -> Option<Self> {
        let spec =
            run.model.clone().filter(|spec| spec != Scripted::NAME && run.was_made_here())?;
        Some(Self { spec, base_url: run.base_url.clone() })
    }

    pub(crate) fn parse(&self) -> Result<Choice> {
        Choice::parse(&self.spec, self.base_url.as_deref())
    }
}

impl LaneSettings {
    pub fn of(bot: &str) -> Self {
        Self { bot: bot.trim().into(), ..Self::default() }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            model: LocalChoice::usual().spec(),
            base_url: None,
            temperature: None,
            seed: None,
            max_passes: 10,
            retries: 2,
            timeout_seconds: 120.0,
            token_budget: None,
            memory_tokens: None,
            probabilities: false,
            live: LiveTools::default(),
            lanes: Bot::USUAL.map(|bot| LaneSettings::of(bot.id())).into(),
            shortlist: Vec::new(),
        }
    }
}

impl Settings {
    /// The model of every lane that has none of its own.
    pub fn usual_model(&self) -> ModelAddress {
        ModelAddress { spec: self.model.clone(), base_url: self.base_url.clone() }
    }

    pub(crate) fn model_of(&self, lane: &LaneSettings) -> Result<Choice> {
        lane.model.clone().unwrap_or_else(|| self.usual_model()).parse()
    }

    pub(crate) fn model_after(&self, run: &Setup) -> Result<Choice> {
        ModelAddress::kept_from(run).unwrap_or_else(|| self.usual_model()).parse()
    }

    pub(crate) fn patience(&self) -> Patience {
        Patience { timeout: Duration::from_secs_f64(self.timeout_seconds), retries: self.retries }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let refuse = |what: &str, range: String| {
            Err(Problem::new(format!("The {what} is out of range."), format!("Choose {range}.")))
        };
        let temperatures = self.lanes.iter().map(|lane| lane.temperature).chain([self.temperature]);
        if temperatures.flatten().any(|value| !(0.0..=2.0).contains(&value)) {
            return refuse("temperature", "a number from 0 to 2".into());
        }
        if !(1..=MOST_PASSES).contains(&self.max_passes) {
            return refuse("pass limit", format!("a number from 1 to {MOST_PASSES}"));
        }
        if self.retries > MOST_RETRIES {
            return refuse("number of retries", format!("at most {MOST_RETRIES}"));
        }
        if !(self.timeout_seconds > 0.0 && self.timeout_seconds <= LONGEST_TIMEOUT_SECONDS) {
            return refuse("timeout", "more than 0 seconds and at most a day".into());
        }
        if self.token_budget == Some(0) {
            return refuse("token budget", "at least 1 token, or no budget".into());
        }
        self.live.check()?;
        if !(1..=MOST_LANES).contains(&self.lanes.len()) {
            return refuse("number of lanes", format!("from 1 to {MOST_LANES}"));
        }
        for lane in &self.lanes {
            Bot::named(&lane.bot)?;
            self.model_of(lane)?;
        }
        self.usual_model().parse().map(drop)
    }
}

impl Home {
    pub fn settings(&self) -> Result<Settings> {
        self.read_json(FILE)
    }

    pub fn save_settings(&self, settings: &Settings) -> Result<()> {
        let (folder, file) = (self.folder(), &self.file(FILE));
        files::make_private(folder).map_err(|error| user_file::unwritable(folder, &error))?;
        settings.check()?;
        // Parsing refuses an address that holds a key, which must not be saved.
        for model in &settings.shortlist {
            model.parse()?;
        }
        if self.settings().is_err() {
            // Someone edited it by hand: keep their work.
            let kept = std::fs::rename(file, file.with_extension("json.unreadable"));
            kept.map_err(|error| user_file::unwritable(file, &error))?;
        }
        user_file::write(file, serde_json::to_string_pretty(settings))
    }
}
