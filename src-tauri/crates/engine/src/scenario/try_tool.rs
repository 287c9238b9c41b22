//! Runs one tool by itself, for its author to see what a model would get.

use std::sync::Mutex;

use passlight_trace::{Problem, Result, ToolCall};
use passlight_web::Web;
use serde_json::Value;

use super::Reading;
use crate::files::workspace::Workspace;
use crate::text::suggestions::did_you_mean;
use crate::tools::{Environment, Ran, ToolResult};

impl Reading {
    pub fn told(&self, name: &str, result: &ToolResult) -> String {
        self.toolbox.told(name, result)
    }

    /// Faults elsewhere in the scenario do not stand in its way. Without a `workspace`, it has the first case's.
    pub async fn try_tool(
        &self,
        name: &str,
        arguments: Value,
        workspace: Option<Workspace>,
        web: Option<Web>,
        mcp: passlight_mcp::Caller,
    ) -> Result<Ran> {
        if self.toolbox.work(name).is_none() {
            return Err(match self.scenario.as_ref().err().and_then(|faults| faults.last()) {
                Some(fault) => fault.in_folder(""),
                None => Problem::new(
                    format!("There is no tool called \"{name}\"."),
                    did_you_mean(name, &self.toolbox.names()),
                ),
            });
        }
        let of_first_case = || {
            let scenario = self.scenario.as_ref().ok()?;
            scenario.workspace(&scenario.workspace_for(None)?).ok()
        };
        let workspace = Mutex::new(workspace.or_else(of_first_case).unwrap_or_default());
        let call = ToolCall { id: String::new(), name: name.into(), arguments };
        let state = self.scenario.as_ref().map(|it| it.state_from(Value::Null)).unwrap_or_default();
        Ok(self.toolbox.run(&call, &Environment { workspace, state, web, mcp: Some(mcp) }).await)
    }
}
