//! MCP servers as a source of tools.
//!
//! Nothing here starts a server or contacts one unless the user has agreed to exactly that.

mod client;
mod config;
mod connections;
mod content;
mod keeper;
mod process;
mod secrets;
mod server;
mod tap;

use std::sync::Arc;
use std::time::Duration;

use passlight_trace::{McpExchange, Problem, Result};
use serde_json::Value;

pub use self::config::{Pasted, read_config};
pub use self::connections::{Connections, Exchanged};
pub use self::keeper::become_worker_if_asked;
pub use self::server::{Launch, Server};

/// Looks a server up at each call, so that one which is removed during a run stays off.
pub type Finder = Arc<dyn Fn(&str) -> Result<Server> + Send + Sync>;

/// A run's way to the servers.
#[derive(Clone)]
pub struct Caller {
    pub connections: Arc<Connections>,
    pub find: Finder,
    /// For a server to start, and again for it to answer.
    pub timeout: Duration,
    /// The user trusts a tool for their own runs, and not for what a stranger's asks of it.
    pub is_for_a_stranger: bool,
}

pub struct Called {
    /// An error is in words that a model can act on.
    pub result: Result<Value, String>,
    pub exchange: Option<McpExchange>,
    pub queued: Duration,
}

impl Caller {
    pub fn trusts(&self, server: &str, tool: &str) -> bool {
        !self.is_for_a_stranger && (self.find)(server).is_ok_and(|server| server.trusts(tool))
    }

    pub async fn call(&self, server: &str, tool: &str, arguments: &Value) -> Called {
        let in_words = |problem: Problem| problem.to_string();
        let found = match (self.find)(server) {
            Ok(found) => found,
            Err(problem) => {
                return Called {
                    result: Err(in_words(problem)),
                    exchange: None,
                    queued: Duration::ZERO,
                };
            }
        };
        let Exchanged { answer, exchange, queued } =
            self.connections.call(server, &found, tool, arguments, self.timeout).await;
        let result = answer.map_err(in_words).and_then(|answer| content::result_of(&answer));
        Called { result, exchange: Some(exchange), queued }
    }
}
