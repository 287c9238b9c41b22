//! Sets up the tools that reach the internet.

use passlight_net::http::env_var;
use passlight_net::{Address, Api, Key, KeyPlace, SavedKey};
use passlight_trace::{Problem, Result};
use passlight_web::{Search, Web};

use super::Scenarios;
use crate::settings::{LiveTools, SearchEngine};

pub const TAVILY_KEY_VARIABLE: &str = "TAVILY_API_KEY";

impl Scenarios {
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
            None => self.models.keys.place(&address),
        };
        Ok(SavedKey { origin: address.origin(), key })
    }

    async fn tavily_key(&self) -> Result<Key> {
        if env_var(TAVILY_KEY_VARIABLE).is_some() {
            return Key::from_environment(TAVILY_KEY_VARIABLE.into());
        }
        self.models.keys.key_for(&tavily()?).await?.ok_or_else(|| {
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
