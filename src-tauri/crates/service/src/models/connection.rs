//! "Test connection": tries a server stage by stage, to say exactly which one fails.

use std::time::Duration;

use passlight_models::{Failure, Feature, Model, Patience, Remote, Request};
use passlight_net::Address;
use passlight_trace::{Message, Problem, Result, ToolSpec};
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use super::Models;

/// A server on this computer may have to load the model first.
const FOR_A_REPLY: Patience = Patience { timeout: Duration::from_secs(120), retries: 0 };

#[derive(Debug, Serialize, TS)]
pub struct ConnectionCheck {
    pub label: String,
    /// What was found, if this stage passed.
    pub finding: String,
    pub problem: Option<Problem>,
}

impl Models {
    /// With a `model`, this sends it one short request.
    pub async fn test_connection(
        &self,
        address: &Address,
        model: Option<&str>,
    ) -> Vec<ConnectionCheck> {
        let listed = self.list_models(address).await.map(|names| match names.len() {
            0 => "It answers, but has no models.".into(),
            1 => "It answers, and lists 1 model.".into(),
            count => format!("It answers, and lists {count} models."),
        });
        let Some(model) = model.map(str::trim).filter(|name| !name.is_empty()) else {
            // Some servers list their models whatever the key.
            let caution = |found| format!("{found} Name a model to test the key and a reply too.");
            return vec![check("Server", listed.map(caution))];
        };
        match (listed, self.try_model(address, model).await) {
            (listed, Ok(takes_tools)) => {
                let listed = listed.or_else(|_| {
                    Ok("It gives no list of its models, so their names have to be typed.".into())
                });
                let tools = if takes_tools {
                    "The server accepts native tools for this model."
                } else {
                    "This model has no native tool calls. The agent will use the prompt protocol."
                };
                vec![
                    check("Server", listed),
                    check("Model", Ok(format!("{model} replies."))),
                    check("Tools", Ok(tools.into())),
                ]
            }
            (Err(listing), Err(asking)) if listing.remedy == asking.remedy => {
                vec![check("Server", Err(asking))]
            }
            (listed, Err(asking)) => vec![check("Server", listed), check("Model", Err(asking))],
        }
    }

    /// Returns whether the model takes native tools.
    async fn try_model(&self, address: &Address, name: &str) -> Result<bool> {
        let model = Remote::new(name, self.server(address, FOR_A_REPLY).await?);
        let messages = [Message::user("Reply with the one word OK.")];
        let parameters = json!({"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]});
        let tool = [ToolSpec {
            name: "get_time".into(),
            description: "Gives the time in a city.".into(),
            parameters,
        }];
        let mut without = Vec::from_iter((!model.may_take_tools().await).then_some(Feature::Tools));
        loop {
            let takes_tools = !without.contains(&Feature::Tools);
            let tools: &[ToolSpec] = if takes_tools { &tool } else { &[] };
            let request =
                Request { messages: &messages, tools, without: &without, ..Request::default() };
            let encoded = model.encode(&request)?;
            let sending = model.send(&request, &encoded, &|_| {});
            let endless = |_| {
                Problem::new("The model did not finish a one-word reply.", "Choose another model.")
            };
            match tokio::time::timeout(FOR_A_REPLY.timeout * 2, sending).await.map_err(endless)? {
                Err(Failure { lacks: Some(feature), .. }) => without.push(feature),
                Err(failure) => return Err(failure.problem),
                Ok(_) => return Ok(takes_tools),
            }
        }
    }
}

fn check(label: &str, outcome: Result<String>) -> ConnectionCheck {
    let problem = outcome.clone().err();
    ConnectionCheck { label: label.into(), finding: outcome.unwrap_or_default(), problem }
}
