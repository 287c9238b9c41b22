//! One small reader for each format.

mod anthropic;
mod atif;
mod chat;
mod claude_code;
mod codex;
mod codex_fork;
mod conversation;
mod dialects;
pub mod inspect;
mod langfuse;
mod langsmith;
pub mod otel;
mod swe_agent;

use std::io;

use passlight_trace::Role;
use serde_json::Value;

use crate::file::pile::{Pieces, Pile};
use crate::file::records::Record;
use crate::messages::{messages, tool_specs};
use crate::span::{Blobs, Call, Trace};

pub struct Reader {
    pub recognises: fn(&Record) -> bool,
    /// Puts a record, or its parts, with the run that they belong to.
    pub sort: fn(&Record, &mut Pile) -> io::Result<()>,
    /// Reads one run, from its key and its records. It takes whatever it is given.
    pub read: fn(&str, Pieces) -> Trace,
    /// A log is one run, so even a line that it does not recognise has a place.
    pub is_log: bool,
}

/// The more a format has to show for itself, the earlier it is asked.
pub const READERS: [&Reader; 10] = [
    &otel::READER,
    &atif::READER,
    &inspect::READER,
    &langsmith::READER,
    &langfuse::READER,
    &claude_code::READER,
    &codex::READER,
    &swe_agent::READER,
    &anthropic::READER,
    &chat::READER,
];

/// The fields under which an API's page or a benchmark's file lists its records.
pub const ENVELOPES: &[&str] = &["data", "spans", "runs", "traces", "observations", "simulations"];

/// A model call, from its request and its list of tools in any shape. `answered` has the reply.
fn call_of(request: &Value, tools: &Value, answered: Call, blobs: &mut Blobs) -> Call {
    let stack = blobs.stack(&messages(request, Role::User));
    Call { stack, tools: blobs.tools(&tool_specs(tools)), ..answered }
}

fn as_one_run(record: &Record, pile: &mut Pile) -> io::Result<()> {
    pile.add_alone(record.text)
}

fn as_one_log(record: &Record, pile: &mut Pile) -> io::Result<()> {
    pile.add("", record.text)
}
