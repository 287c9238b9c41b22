//! Feeds arbitrary bytes to the parsers. A target may refuse them, but must not panic or hang.
//!
//! No target may run Python: the sandbox's worker is this program started again.

#![allow(clippy::unwrap_used, reason = "a panic is how a target reports a finding")]

mod bots;
mod files;
#[path = "../../tests/support/loopback.rs"]
mod loopback;
mod replies;

// The only other way to this parser is a loaded model. It needs `json` and `new_call_id`.
#[allow(dead_code)]
#[path = "../../src-tauri/crates/models/src/json.rs"]
mod json;
#[path = "../../src-tauri/crates/models/src/local/chat/literal.rs"]
mod literal;
#[path = "../../src-tauri/crates/models/src/local/chat/tagged_calls.rs"]
mod tagged_calls;
#[allow(dead_code)]
#[path = "../../src-tauri/crates/models/src/local/chat/tool_format.rs"]
mod tool_format;

use std::sync::LazyLock;

use passlight_models::new_call_id;
use tokio::runtime::{Builder, Runtime};

pub type Target = fn(&[u8]);

pub fn target_named(name: &str) -> Option<Target> {
    let target: Target = match name {
        "streams" => replies::stream,
        "think-tags" => replies::think_tags,
        "tool-formats" => replies::tool_formats,
        "judge" => replies::judge,
        "protocol" => bots::prompt_protocol,
        "plans" => bots::plans,
        "import" => files::trace,
        "search" => files::search,
        "scenario" => files::scenario,
        "cases" => files::cases,
        "lesson" => files::lesson,
        _ => return None,
    };
    Some(target)
}

fn block_on<T>(work: impl Future<Output = T>) -> T {
    static RUNTIME: LazyLock<Runtime> =
        LazyLock::new(|| Builder::new_current_thread().enable_all().build().unwrap());
    RUNTIME.block_on(work)
}
