//! Replays real providers' replies. The recordings are other projects' work, so they are
//! not in this repository: `PASSLIGHT_RECORDINGS` names their folder.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::loopback::{Loopback, Response};
use crate::{PATIENT, ask};

#[tokio::test]
#[ignore = "needs PASSLIGHT_RECORDINGS; scripts/test runs it when that is set"]
async fn recorded_replies_are_read_right_whole_and_byte_by_byte() {
    let folder =
        PathBuf::from(std::env::var_os("PASSLIGHT_RECORDINGS").unwrap()).join("openai-chat");
    let files: Vec<PathBuf> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        let recording: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
        let (recorded, expected) = (&recording["response"], &recording["expected"]);
        let response = Response::new(
            recorded["status"].as_u64().unwrap() as u16,
            recorded["body"].as_str().unwrap(),
        );
        for chunk_bytes in [usize::MAX, 1] {
            let server = Loopback::always(Response { chunk_bytes, ..response.clone() });
            let reply = ask(&server.url, PATIENT).await.0;
            if let Some(error) = expected["error"].as_str() {
                assert!(reply.unwrap_err().cause.contains(error), "{file:?}");
                continue;
            }
            let reply = reply.unwrap();
            let calls: Vec<Value> = reply
                .tool_calls
                .iter()
                .map(|call| json!({"name": call.name, "arguments": call.arguments}))
                .collect();
            let finish = if reply.cut_off {
                "length"
            } else if calls.is_empty() {
                "stop"
            } else {
                "tool_calls"
            };
            let read = json!({
                "text": reply.text, "reasoning": reply.reasoning, "tool_calls": calls, "finish": finish,
                "input_tokens": reply.usage.input_tokens, "output_tokens": reply.usage.output_tokens, "error": null,
            });
            assert_eq!(&read, expected, "{file:?}");
        }
    }
}
