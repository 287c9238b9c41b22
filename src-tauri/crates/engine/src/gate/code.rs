//! The gate's way to the sandbox.

use passlight_models::new_call_id;
use passlight_sandbox::{Cell, Pause, Sandbox};
use passlight_trace::{Action, Author, Body, End, Problem, Source, ToolCall};
use serde_json::{Map, Value, json};

use super::tool::Attempt;
use super::{Context, Stop};
use crate::python;
use crate::tools::ToolResult;

impl Context<'_> {
    pub fn sandbox(&self) -> Sandbox {
        Sandbox::with_functions(self.toolbox.names())
    }

    /// Runs Python. Each tool that it calls is a step inside this one.
    pub async fn code(&self, sandbox: &mut Sandbox, source: &str) -> Result<Cell, Stop> {
        let inside = self.inside(self.begin(
            "python",
            Source::Live,
            Action::Code { source: source.into() },
        )?);
        let ran = inside.serve_cell(sandbox, source).await;
        let (result, error) = match &ran {
            Ok(Cell { output, error, .. }) => {
                (Some(json!(output)), error.as_ref().map(Problem::without_remedy))
            }
            Err(Stop::Failed(problem)) => (None, Some(problem.clone())),
            Err(_) => (None, Some(Problem::without_remedy("The code was cancelled."))),
        };
        self.gate.record(&inside.path, Body::End(End { result, error, ..End::default() }))?;
        ran
    }

    async fn serve_cell(&self, sandbox: &mut Sandbox, source: &str) -> Result<Cell, Stop> {
        let cancel = self.gate.cancel;
        let started =
            cancel.run_until_cancelled(sandbox.run(source)).await.ok_or(Stop::Cancelled)?;
        let mut pause = started.map_err(|error| {
            Problem::new(
                format!("The sandbox's process does not start: {error}."),
                "Close other programs, and try again.",
            )
        })?;
        loop {
            pause = match pause {
                Pause::Call { function, by_position, by_name } => {
                    let result = self.function(function, by_position, by_name).await?;
                    cancel
                        .run_until_cancelled(sandbox.resume(result))
                        .await
                        .ok_or(Stop::Cancelled)?
                }
                Pause::Ended(cell) => return Ok(cell),
            };
        }
    }

    async fn function(
        &self,
        name: String,
        by_position: Vec<Value>,
        by_name: Map<String, Value>,
    ) -> Result<ToolResult, Stop> {
        let as_written = json!([by_position, by_name]);
        let named = self
            .toolbox
            .spec(&name)
            .and_then(|tool| python::arguments_of(tool, by_position, by_name));
        let call =
            ToolCall { id: new_call_id(), name, arguments: named.clone().unwrap_or(as_written) };
        let mut attempt = Attempt::of(&call, Author::Model);
        attempt.refusal = named.err();
        Ok(self.attempt(attempt).await?.0)
    }
}
