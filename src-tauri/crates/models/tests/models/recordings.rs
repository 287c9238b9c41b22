//! Replays real providers' replies. The recordings are other projects' work, so they are
//! not in this repository: `PASSLIGHT_RECORDINGS` names their folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use passlight_models::Failure;
use passlight_net::Api;
use passlight_trace::Reply;
use serde_json::{Value, json};

use crate::loopback::Response;
use crate::{follow_up, read};

const FOLDERS: [(&str, Api); 5] = [
    ("openai-chat", Api::OpenAiChat),
    ("openai-responses", Api::OpenAiResponses),
    ("anthropic", Api::Anthropic),
    ("gemini", Api::Gemini),
    ("ollama", Api::Ollama),
];

fn folder(api: Api) -> PathBuf {
    let name = FOLDERS.iter().find(|(_, each)| *each == api).unwrap().0;
    Path::new(&std::env::var_os("PASSLIGHT_RECORDINGS").unwrap()).join(name)
}

fn load(file: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap()
}

async fn replay(api: Api, recording: &Value, chunk_bytes: usize) -> Result<Reply, Failure> {
    let recorded = &recording["response"];
    let response = Response::new(
        recorded["status"].as_u64().unwrap() as u16,
        recorded["body"].as_str().unwrap(),
    );
    read(api, Response { chunk_bytes, ..response }).await
}

#[tokio::test]
#[ignore = "needs PASSLIGHT_RECORDINGS; scripts/test runs it when that is set"]
async fn recorded_replies_are_read_right_whole_and_byte_by_byte() {
    for (_, api) in FOLDERS {
        let files: Vec<PathBuf> =
            folder(api).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
        assert!(!files.is_empty());
        for (file, chunk_bytes) in files.iter().flat_map(|file| [(file, usize::MAX), (file, 1)]) {
            let recording = load(file);
            let expected = &recording["expected"];
            let (reply, error) = match replay(api, &recording, chunk_bytes).await {
                Ok(reply) => (reply, None),
                Err(failure) => (*failure.partial.unwrap_or_default(), Some(failure.problem.cause)),
            };
            let calls: Vec<Value> = reply
                .tool_calls
                .iter()
                .map(|call| json!({"name": call.name, "arguments": call.arguments}))
                .collect();
            let finish = match () {
                () if error.is_some() => "error",
                () if reply.cut_off => "length",
                () if calls.is_empty() => "stop",
                () => "tool_calls",
            };
            let quoted = expected["error"]
                .as_str()
                .filter(|words| error.as_ref().is_some_and(|cause| cause.contains(words.trim())));
            let read = json!({
                "text": reply.text, "reasoning": reply.reasoning, "tool_calls": calls, "finish": finish,
                "input_tokens": reply.usage.input_tokens, "output_tokens": reply.usage.output_tokens,
                "error": quoted.or(error.as_deref()),
            });
            assert_eq!(&read, expected, "{file:?}");
            if file.to_string_lossy().contains("cached") {
                assert!(reply.usage.cached_tokens > Some(0), "{file:?}");
            }
        }
    }
}

/// Each field's place and type, with the words that say what kind of thing an item is.
fn shape(value: &Value, place: &str) -> BTreeSet<String> {
    let is_the_tools_own =
        [".input", ".args", ".arguments"].iter().any(|name| place.ends_with(name));
    match value {
        Value::Object(_) if is_the_tools_own => [format!("{place}: object")].into(),
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(name, field)| shape(field, &format!("{place}.{name}")))
            .collect(),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .flat_map(|(index, item)| shape(item, &format!("{place}[{index}]")))
            .collect(),
        // A null is as good as no field, and a summary is optional.
        _ if value.is_null() || place.contains(".summary") || place.contains(".caller") => {
            BTreeSet::new()
        }
        _ if place.ends_with(".type") || place.ends_with(".role") => {
            [format!("{place} = {value}")].into()
        }
        _ => [format!("{place}: {}", if value.is_string() { "string" } else { "other" })].into(),
    }
}

#[tokio::test]
#[ignore = "needs PASSLIGHT_RECORDINGS; scripts/test runs it when that is set"]
async fn a_follow_up_has_the_shape_that_the_provider_accepted() {
    // The reply with calls, the accepted follow-up to one like it, and its list of messages.
    let pairs = [
        (
            Api::OpenAiChat,
            "deepseek-stream-reasoning-tool",
            "deepseek-stream-follow-up-cached",
            "messages",
        ),
        (Api::OpenAiChat, "gemini-stream-tool-no-index-no-id", "openai-follow-up-text", "messages"),
        (
            Api::OpenAiResponses,
            "stream-reasoning-tool",
            "follow-up-encrypted-reasoning-tool",
            "input",
        ),
        (
            Api::Anthropic,
            "stream-thinking-tool-empty-input",
            "stream-follow-up-signature",
            "messages",
        ),
        (Api::Gemini, "stream-parallel-tools", "stream-follow-up-signature", "contents"),
        (Api::Ollama, "thinking-tool", "stream-follow-up-thinking", "messages"),
    ];
    for (api, first, second, list) in pairs {
        let [first, accepted] =
            [first, second].map(|name| load(&folder(api).join(name).with_extension("json")));
        let sent = follow_up(api, &replay(api, &first, usize::MAX).await.unwrap());
        let ours = &sent[list].as_array().unwrap()[1..];
        let theirs = accepted["request"]["body"][list].as_array().unwrap();
        let theirs = json!(theirs[theirs.len() - ours.len()..]);
        assert_eq!(shape(&json!(ours), ""), shape(&theirs, ""), "{second}");

        // Anthropic's and Gemini's pairs are each of one conversation, so the signatures must
        // match. Google's client rewrites one in the URL-safe alphabet of base64.
        let signed = |messages: &Value| {
            let places = ["/0/content/0/signature", "/0/parts/0/thoughtSignature"];
            places.map(|place| {
                Some(messages.pointer(place)?.as_str()?.replace('-', "+").replace('_', "/"))
            })
        };
        assert_eq!(signed(&json!(ours)), signed(&theirs), "{second}");
    }
}
