//! A scenario as it was when a run began.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Blob, ToolSpec};

/// All that a scenario is loaded from.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Snapshot {
    /// Their texts, by their paths in the folder.
    pub files: BTreeMap<String, String>,
    /// What each MCP server that it names had listed. It says nothing of how to start one.
    pub mcp_tools: BTreeMap<String, Vec<ToolSpec>>,
}

impl Snapshot {
    pub fn to_blob(&self) -> Blob {
        Blob::new(None, serde_json::json!(self).to_string())
    }
}
