//! The choices that outlast a run, kept in `settings.json` in the data folder.

use std::io::ErrorKind;
use std::path::Path;

use passlight_models::Choice;
use passlight_trace::{Problem, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const MOST_PASSES: u32 = 10_000;
const MOST_RETRIES: u32 = 100;
const LONGEST_TIMEOUT_SECONDS: f64 = 86_400.0;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Settings {
    /// `local:starter`, `local:tiny` or `openai:NAME`.
    pub model: String,
    /// The address of an OpenAI-compatible server. Local models ignore it.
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
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            model: "local:starter".into(),
            base_url: None,
            temperature: None,
            seed: None,
            max_passes: 10,
            retries: 2,
            timeout_seconds: 120.0,
        }
    }
}

impl Settings {
    /// Checks every setting, and returns the model that they name.
    pub(crate) fn check(&self) -> Result<Choice> {
        let refuse = |what: &str, range: String| {
            Err(Problem::new(format!("The {what} is out of range."), format!("Choose {range}.")))
        };
        if self.temperature.is_some_and(|value| !(0.0..=2.0).contains(&value)) {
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
        Choice::parse(&self.model, self.base_url.as_deref())
    }

    pub(crate) fn load(file: &Path) -> Result<Self> {
        let unreadable = |reason: &dyn std::fmt::Display| {
            Problem::new(
                format!("The settings in {} cannot be read: {reason}.", file.display()),
                "Correct that file, or delete it to go back to the defaults.",
            )
        };
        match std::fs::read_to_string(file) {
            Ok(text) => serde_json::from_str(text.trim_start_matches('\u{feff}'))
                .map_err(|error| unreadable(&error)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(unreadable(&error)),
        }
    }

    pub(crate) fn save(&self, file: &Path) -> Result<()> {
        self.check()?;
        let write = || -> std::io::Result<()> {
            file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            if Self::load(file).is_err() {
                // Someone edited it by hand: keep their work.
                std::fs::rename(file, file.with_extension("json.unreadable"))?;
            }
            // A rename replaces the file whole, so a crash cannot leave half of it.
            let draft = file.with_extension(format!("{}.tmp", uuid::Uuid::new_v4().simple()));
            std::fs::write(&draft, serde_json::to_vec_pretty(self)?)?;
            std::fs::rename(draft, file)
        };
        write().map_err(|error| {
            Problem::new(
                format!("The settings cannot be saved to {}: {error}.", file.display()),
                "Check that the folder is writable and that the disk has room.",
            )
        })
    }
}
