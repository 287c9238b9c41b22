//! Model servers: reaching one with its key, listing its models, finding one on this computer.

use std::time::Duration;

use futures_util::future::join_all;
use passlight_models::{Patience, Server};
use passlight_net::{Address, Api, KeyPlace, Preset};
use passlight_trace::{Problem, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Models;

/// Someone is watching, and would rather hear of a fault than wait.
const FOR_A_LIST: Patience = Patience { timeout: Duration::from_secs(15), retries: 0 };
const FOR_A_SEARCH: Patience = Patience { timeout: Duration::from_secs(3), retries: 0 };

#[derive(Debug, Clone, Deserialize, TS)]
pub struct ServerAddress {
    pub api: Api,
    /// As it was typed. `None` is the API's usual server.
    pub base_url: Option<String>,
}

impl ServerAddress {
    pub(crate) fn parse(&self) -> Result<Address> {
        Address::new(self.api, self.base_url.as_deref())
    }
}

/// What can be said of a server without contacting it.
#[derive(Debug, Serialize, TS)]
pub struct ServerInfo {
    /// Tidied.
    pub base_url: String,
    pub origin: String,
    pub key: KeyPlace,
    /// Whether it is plain HTTP to another computer, so that a key can be read on the way.
    pub unencrypted: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct FoundServer {
    pub provider: String,
    pub base_url: String,
    pub models: Vec<String>,
    /// Set if it does not answer.
    pub problem: Option<Problem>,
}

#[derive(Debug, Serialize, TS)]
pub struct Provider {
    pub id: String,
    pub title: String,
    pub api: Api,
    pub base_url: String,
    /// A hosted provider needs a key. The others run on the user's own computer.
    pub hosted: bool,
    pub key_variable: Option<String>,
    /// Where to get a key, or how to start the server.
    pub help: String,
    pub key: KeyPlace,
}

impl Models {
    pub fn provider(&self, preset: &Preset) -> Result<Provider> {
        let address = preset.address()?;
        Ok(Provider {
            id: preset.id.into(),
            title: preset.title.into(),
            api: preset.api,
            base_url: address.base_url(),
            hosted: preset.is_hosted(),
            key_variable: preset.key_variable.map(Into::into),
            help: preset.help.into(),
            key: self.keys.place(&address),
        })
    }

    pub fn describe_server(&self, address: &Address) -> ServerInfo {
        ServerInfo {
            base_url: address.base_url(),
            origin: address.origin(),
            key: self.keys.place(address),
            unencrypted: address.is_unencrypted(),
        }
    }

    pub async fn list_models(&self, address: &Address) -> Result<Vec<String>> {
        self.server(address, FOR_A_LIST).await?.list_models().await
    }

    /// Looks for Ollama and LM Studio where they usually are, and nowhere else.
    pub async fn find_servers(&self) -> Vec<FoundServer> {
        let look_for = async |preset: &'static Preset| {
            let listing =
                async { self.server(&preset.address()?, FOR_A_SEARCH).await?.list_models().await };
            let models = listing.await.map_err(|problem| Problem::new(problem.cause, preset.help));
            FoundServer {
                provider: preset.id.into(),
                base_url: preset
                    .address()
                    .map_or_else(|_| preset.base_url.into(), |address| address.base_url()),
                problem: models.clone().err(),
                models: models.unwrap_or_default(),
            }
        };
        let presets: Vec<_> =
            ["ollama", "lm-studio"].into_iter().filter_map(Preset::named).map(look_for).collect();
        join_all(presets).await
    }

    pub(crate) async fn server(&self, address: &Address, patience: Patience) -> Result<Server> {
        Server::new(address.clone(), self.keys.key_for(address).await?, patience)
    }
}
