#![allow(clippy::unwrap_used)]

mod addresses;
mod chat;
mod faults;
mod hub;
#[path = "../../../../../tests/support/loopback.rs"]
mod loopback;
mod parts;
mod recordings;
mod replies;
mod requests;
mod servers;
mod wire;

use std::sync::Mutex;
use std::time::Duration;

use passlight_models::{Failure, Model, Patience, Progress, Remote, Request, Server};
use passlight_net::{Address, Api, Key};
use passlight_trace::{Message, Reply, ToolSpec};
use serde_json::{Value, json};

use self::loopback::{Loopback, Response};

const KEY: &str = "sk-test-01234/56789";
const PATIENT: Patience = Patience { timeout: Duration::from_secs(60), retries: 0 };

fn server(api: Api, url: &str, patience: Patience) -> Server {
    let address = Address::typed(api, &format!("{url}/v1")).unwrap();
    Server::new(address, Some(Key::pasted(KEY).unwrap()), patience).unwrap()
}

fn model(api: Api, url: &str) -> Remote {
    Remote::new("m", server(api, url, PATIENT))
}

fn add_tool() -> ToolSpec {
    ToolSpec {
        name: "add".into(),
        description: "Adds".into(),
        parameters: json!({"type": "object"}),
    }
}

/// Sends one short prompt, and returns the reply with all that was reported on the way.
async fn ask_patiently(
    api: Api,
    url: &str,
    patience: Patience,
) -> (Result<Reply, Failure>, Vec<Progress>) {
    let request = Request { messages: &[Message::user("Hi")], ..Request::default() };
    let (model, heard) = (Remote::new("m", server(api, url, patience)), Mutex::new(Vec::new()));
    let report = |progress| heard.lock().unwrap().push(progress);
    let reply = model.send(&request, &model.encode(&request).unwrap(), &report).await;
    (reply, heard.into_inner().unwrap())
}

/// What an adapter makes of `response`.
async fn read(api: Api, response: Response) -> Result<Reply, Failure> {
    ask_patiently(api, &Loopback::always(response).url, PATIENT).await.0
}

fn body(api: Api, request: &Request) -> Value {
    serde_json::from_str(&model(api, "http://localhost:1").encode(request).unwrap().concat())
        .unwrap()
}

/// The request that answers each of the reply's calls.
fn follow_up(api: Api, reply: &Reply) -> Value {
    let results = reply.tool_calls.iter().map(|call| Message::tool_result(call, "done"));
    let mut message = reply.to_message();
    // As if it had come from the server that `body` writes to.
    let address = server(api, "http://localhost:1", PATIENT).address().base_url();
    message.sealed.iter_mut().for_each(|sealed| sealed.server = Some(address.clone()));
    let messages: Vec<Message> =
        [Message::user("Hi"), message].into_iter().chain(results).collect();
    body(api, &Request { messages: &messages, ..Request::default() })
}
