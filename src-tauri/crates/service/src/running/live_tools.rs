//! Sets up the tools that reach the internet.

use passlight_engine::Scenario;
use passlight_models::http::env_var;
use passlight_models::{Address, Api, Key, KeyPlace, SavedKey};
use passlight_trace::{Problem, Result};
use passlight_web::{Search, Url, Web};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Service;

pub const TAVILY_KEY_VARIABLE: &str = "TAVILY_API_KEY";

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
        if self
            .contact
            .as_ref()
            .is_some_and(|contact| !contact.bytes().all(|byte| (b' '..=b'~').contains(&byte)))
        {
            return Err(Problem::new(
                "The contact holds a character that cannot be sent in a header.",
                "Use an e-mail or web address in plain ASCII.",
            ));
        }
        if self.on && self.search == SearchEngine::Searxng {
            self.searxng().map(drop)
        } else {
            Ok(())
        }
    }

    fn searxng(&self) -> Result<Url> {
        let typed = self.searxng_url.as_deref().unwrap_or_default();
        Address::typed(Api::OpenAiChat, typed).map(|address| address.url).map_err(|_| {
            Problem::new(
                "SearXNG needs the address of your server, without a password.",
                "Write it like http://localhost:8080, or search Wikipedia instead.",
            )
        })
    }
}

impl Service {
    /// `None` while live tools are off.
    pub(crate) async fn web(&self, live: &LiveTools) -> Result<Option<Web>> {
        if !live.on {
            return Ok(None);
        }
        let search = match live.search {
            SearchEngine::Wikipedia => Search::Wikipedia(
                address("PASSLIGHT_WIKIPEDIA_URL", "https://en.wikipedia.org")?.url,
            ),
            SearchEngine::Searxng => Search::Searxng(live.searxng()?),
            SearchEngine::Tavily => Search::Tavily(tavily()?.url, self.tavily_key().await?),
        };
        let weather = address("PASSLIGHT_WEATHER_URL", "https://api.weather.gov")?.url;
        Ok(Some(Web::new(weather, search, live.contact.as_deref())))
    }

    pub fn search_key(&self) -> Result<SavedKey> {
        let address = tavily()?;
        let key = match env_var(TAVILY_KEY_VARIABLE) {
            Some(_) => KeyPlace::Environment { variable: TAVILY_KEY_VARIABLE.into() },
            None => self.keys.place(&address),
        };
        Ok(SavedKey { origin: address.origin(), key })
    }

    async fn tavily_key(&self) -> Result<Key> {
        if env_var(TAVILY_KEY_VARIABLE).is_some() {
            return Key::from_environment(TAVILY_KEY_VARIABLE.into());
        }
        self.keys.key_for(&tavily()?).await?.ok_or_else(|| {
            Problem::new(
                "Searching with Tavily needs a key.",
                format!("Save one under Live tools or with `passlight keys set tavily`, or set {TAVILY_KEY_VARIABLE}."),
            )
        })
    }
}

/// Its key is kept like a model server's.
pub fn tavily() -> Result<Address> {
    address("PASSLIGHT_TAVILY_URL", "https://api.tavily.com")
}

fn address(variable: &str, usual: &str) -> Result<Address> {
    let typed = env_var(variable).unwrap_or_else(|| usual.into());
    Address::typed(Api::OpenAiChat, &typed).map_err(|problem| problem.about(variable))
}
