//! A tool call as it travelled to an MCP server and back.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct McpExchange {
    pub server: String,
    /// The server's command or URL. It never holds a secret, and nor do the lines.
    pub address: String,
    /// In order. If the server had to be started for this call, they begin with the handshake.
    pub lines: Vec<McpLine>,
    /// Lines beyond the limit, which were not kept.
    pub lines_left_out: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct McpLine {
    pub kind: McpLineKind,
    pub text: String,
    /// Bytes at its end that were not kept.
    pub bytes_left_out: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum McpLineKind {
    /// A JSON-RPC message to the server.
    Sent,
    /// One from it.
    Received,
    /// Output that is no JSON-RPC message.
    Junk,
    /// What it wrote to stderr.
    Log,
}
