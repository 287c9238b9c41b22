//! What a run and its steps have if they come from another tool's trace.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Hash;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Imported {
    /// Such as `claude-code` or `otlp-genai`.
    pub format: String,
    /// The file's name. `None` if it was pasted or received.
    pub file: Option<String>,
    /// What the trace calls its agent or service.
    pub agent: Option<String>,
    /// Blobs with what the trace says of the run as a whole.
    pub raw: Vec<Hash>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Foreign {
    /// Names the step within its trace. Unlike its path, this stays when late spans arrive.
    pub id: String,
    /// Blobs with the trace's own records of the step, less what its other fields hold.
    pub raw: Vec<Hash>,
    /// The trace does not say how long it took, so its duration of 0 means nothing.
    pub untimed: bool,
    /// The model asked for this call, and nothing in the trace shows that it ran.
    pub unanswered: bool,
}
