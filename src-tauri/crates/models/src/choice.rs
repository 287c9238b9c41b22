//! What a spec such as `local:starter` or `anthropic:NAME` names.

use passlight_net::{Address, Api};
use passlight_trace::{Problem, Result};

use crate::{Human, LocalChoice};

#[derive(Debug, Clone, PartialEq)]
pub enum Choice {
    Local(LocalChoice),
    Remote {
        name: String,
        address: Address,
    },
    /// The user takes the model's seat.
    You,
}

impl Choice {
    pub fn parse(spec: &str, base_url: Option<&str>) -> Result<Self> {
        let unknown = || {
            let apis = Api::ALL.map(|api| format!("{}:NAME", api.id())).join(", ");
            Problem::new(
                format!("There is no model called \"{}\".", spec.trim()),
                format!(
                    "Choose local:smollm3, local:starter, local:tiny, local:OWNER/REPO, local:PATH, {apis}, or you."
                ),
            )
        };
        if spec.trim() == Human::NAME {
            return Ok(Self::You);
        }
        let (provider, name) = spec.trim().split_once(':').ok_or_else(unknown)?;
        if provider == "local" {
            return LocalChoice::parse(name).map(Self::Local);
        }
        let address = Address::of_provider(provider, base_url).ok_or_else(unknown)??;
        match name.trim() {
            "" => Err(Problem::new(
                "The server's model has no name.",
                format!("Add the name that the server knows it by, as in {provider}:NAME."),
            )),
            name => Ok(Self::Remote { name: name.into(), address }),
        }
    }

    pub fn spec(&self) -> String {
        match self {
            Self::Local(choice) => choice.spec(),
            Self::Remote { name, address } => format!("{}:{name}", address.api.id()),
            Self::You => Human::NAME.into(),
        }
    }

    /// `None` unless it is on a server.
    pub fn base_url(&self) -> Option<String> {
        self.address().map(Address::base_url)
    }

    pub fn address(&self) -> Option<&Address> {
        match self {
            Self::Local(_) | Self::You => None,
            Self::Remote { address, .. } => Some(address),
        }
    }
}
