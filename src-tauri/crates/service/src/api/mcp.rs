//! The MCP servers that the user has added.

use passlight_models::KeyPlace;
use passlight_trace::{McpExchange, Problem, ToolSpec};
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Serialize, TS)]
pub struct McpServer {
    pub name: String,
    /// Whether it is a program that Passlight starts. If not, it is reached over HTTP.
    pub is_program: bool,
    /// All that the user agrees to: the command with its variables, or the URL with its headers.
    /// A secret reads `${secret:NAME}`.
    pub launch: String,
    pub is_agreed: bool,
    /// The names of its secrets.
    pub secrets: Vec<String>,
    pub secrets_place: KeyPlace,
    /// As it last listed them. `None` until it has.
    pub tools: Option<Vec<ToolSpec>>,
    /// Those whose calls need no approval.
    pub trusted_tools: Vec<String>,
    pub is_running: bool,
}

/// Nothing has been started or contacted.
#[derive(Debug, Serialize, TS)]
pub struct McpAdded {
    pub names: Vec<String>,
    /// What was left out or replaced, and where secrets went.
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct McpListing {
    pub server: McpServer,
    /// The handshake, and each page of the list.
    pub exchange: McpExchange,
    /// Why there is no list.
    pub problem: Option<Problem>,
}
