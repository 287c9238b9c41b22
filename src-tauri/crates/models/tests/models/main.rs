#![allow(clippy::unwrap_used)]

mod hub;
#[path = "../../../../../tests/support/loopback.rs"]
mod loopback;
mod openai;
mod recordings;

use std::sync::Mutex;
use std::time::Duration;

use passlight_models::{Model, OpenAi, Patience, Progress, Request, Server};
use passlight_trace::{Message, Reply, Result};

const KEY: &str = "sk-test-0123456789";
const PATIENT: Patience = Patience { timeout: Duration::from_secs(60), retries: 0 };

fn model(url: &str, patience: Patience) -> OpenAi {
    let base_url = format!("{url}/v1").parse().unwrap();
    OpenAi::new("test-model", Server::new(base_url, Some(KEY.into()), patience).unwrap())
}

/// Sends one short prompt, and returns the reply with all that was reported on the way.
async fn ask(url: &str, patience: Patience) -> (Result<Reply>, Vec<Progress>) {
    let messages = [Message::user("Hi")];
    let request =
        Request { messages: &messages, tools: &[], schema: None, temperature: None, seed: None };
    let (model, heard) = (model(url, patience), Mutex::new(Vec::new()));
    let report = |progress| heard.lock().unwrap().push(progress);
    let reply = model.send(&request, &model.encode(&request).unwrap(), &report).await;
    (reply, heard.into_inner().unwrap())
}
