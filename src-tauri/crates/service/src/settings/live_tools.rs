//! Whether tools may reach the internet, and through which services.

use passlight_engine::Scenario;
use passlight_net::{Address, Api};
use passlight_trace::{Problem, Result};
use passlight_web::Url;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct LiveTools {
    /// While this is off, no tool contacts anything.
    pub on: bool,
    pub search: SearchEngine,
    /// The user's own SearXNG server.
    pub searxng_url: Option<String>,
    /// An e-mail or web address that goes to Wikipedia and the weather service, which ask for one.
    pub contact: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum SearchEngine {
    #[default]
    Wikipedia,
    Searxng,
    Tavily,
}

impl LiveTools {
    /// They are off wherever a scenario has none.
    pub(crate) fn for_scenario(&self, scenario: &Scenario) -> Self {
        Self { on: self.on && !scenario.live_tool_specs().is_empty(), ..self.clone() }
    }

    pub(crate) fn tool_names(&self, scenario: &Scenario) -> Vec<String> {
        scenario.live_tool_specs().into_iter().filter(|_| self.on).map(|tool| tool.name).collect()
    }

    pub(crate) fn check(&self) -> Result<()> {
        let contact = self.contact.as_deref().unwrap_or_default();
        if !contact.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            return Err(Problem::new(
                "The contact holds a character that cannot be sent in a header.",
                "Use an e-mail or web address in plain ASCII.",
            ));
        }
        if self.on && self.search == SearchEngine::Searxng {
            self.searxng()?;
        }
        Ok(())
    }

    pub(crate) fn searxng(&self) -> Result<Url> {
        let typed = self.searxng_url.as_deref().unwrap_or_default();
        Address::typed(Api::OpenAiChat, typed).map(|address| address.url).map_err(|_| {
            Problem::new(
                "SearXNG needs the address of your server, without a password.",
                "Write it like http://localhost:8080, or search Wikipedia instead.",
            )
        })
    }
}
