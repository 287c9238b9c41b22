//! The bytes are one reply of a model.

use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use passlight_engine::{Evidence, Expectation, Scenario};
use passlight_models::{Model, Patience, Remote, Request, Server};
use passlight_net::{Address, Api};
use passlight_trace::{Message, Reply, lock};
use serde_json::{Value, json};

use crate::block_on;
use crate::loopback::{Loopback, Response};
use crate::tool_format::ToolFormat;

static NEXT_RESPONSE: Mutex<Option<Response>> = Mutex::new(None);

/// One for each API, all on a loopback server that gives `NEXT_RESPONSE`.
static MODELS: LazyLock<[Remote; 5]> = LazyLock::new(|| {
    let server = Loopback::start(|_, _| lock(&NEXT_RESPONSE).clone().unwrap());
    let patience = Patience { timeout: Duration::from_secs(60), retries: 0 };
    Api::ALL.map(|api| {
        let address = Address::typed(api, &server.url).unwrap();
        Remote::new("m", Server::new(address, None, patience).unwrap())
    })
});

/// What has arrived, whether or not it is whole.
fn read(model: &Remote, response: Response) -> Option<Reply> {
    *lock(&NEXT_RESPONSE) = Some(response);
    let request = Request { messages: &[Message::user("Hi")], ..Request::default() };
    match block_on(model.send(&request, &model.encode(&request).unwrap(), &|_| {})) {
        Ok(reply) => Some(reply),
        Err(failure) => failure.partial.map(|reply| *reply),
    }
}

/// Whatever an adapter makes of it can be sent back.
pub fn stream(bytes: &[u8]) {
    for model in MODELS.iter() {
        let Some(reply) = read(model, Response::new(200, bytes)) else { continue };
        let messages = [Message::user("Hi"), reply.to_message()];
        let body = model.encode(&Request { messages: &messages, ..Request::default() }).unwrap();
        assert!(body.concat().starts_with('{'));
    }
}

/// Where the chunks are cut makes no difference.
pub fn think_tags(bytes: &[u8]) {
    let characters: Vec<char> = String::from_utf8_lossy(bytes).chars().collect();
    let in_chunks_of = |size| {
        let delta = |chunk: &[char]| json!({"content": String::from_iter(chunk)});
        let deltas: Vec<Value> = characters.chunks(size).map(delta).collect();
        read(&MODELS[0], Response::deltas(&deltas).finished())
            .map(|reply| (reply.reasoning, reply.text))
    };
    assert_eq!(in_chunks_of(1 + bytes.len() % 7), in_chunks_of(1 + bytes.len()));
}

/// What the model wrote is never lost.
pub fn tool_formats(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes).into_owned();
    for format in ToolFormat::ALL {
        let mut reply = Reply { text: text.clone(), ..Reply::default() };
        format.parse_in_place(&mut reply, &[]);
        assert_eq!(reply.raw.unwrap_or(reply.text), text);
    }
}

pub fn judge(bytes: &[u8]) {
    static EXPECTATIONS: LazyLock<Vec<Expectation>> = LazyLock::new(|| {
        let mut all = Vec::new();
        // The judge of `fix-bug` runs Python.
        for scenario in Scenario::bundled().unwrap().iter().filter(|each| each.id != "fix-bug") {
            all.extend(
                scenario.cases.iter().map(|case| scenario.expectation(&case.facts).unwrap()),
            );
        }
        let bill = Scenario::named("bill").unwrap();
        for answer in [json!(1234.5), json!("Brest"), json!(true), json!([2, "noon"])] {
            all.push(bill.expectation(&json!({"answer": answer})).unwrap());
        }
        all
    });
    let evidence = Evidence { reply: String::from_utf8_lossy(bytes).into(), ..Evidence::default() };
    for expectation in EXPECTATIONS.iter() {
        assert!(block_on(expectation.judge(&evidence)).is_ok());
    }
}
