//! The gate's way to the tools, whether the host, the model or the model's code calls them.

use passlight_models::new_call_id;
use passlight_sandbox::{Cell, Pause, Sandbox};
use passlight_trace::{
    Action, Author, Body, End, Message, Problem, Source, ToolCall, ToolSpec, lock,
};
use serde_json::{Map, Value, json};

use super::{Context, Stop};
use crate::tools::{ToolResult, result_message};
use crate::{python, references};

impl Context<'_> {
    /// The tools of this lane, as the model is to see them.
    pub fn tools(&self) -> Vec<ToolSpec> {
        let mut tools = self.gate.tools.specs();
        tools.iter_mut().filter(|_| self.switches().references).for_each(references::allow_in);
        tools
    }

    /// Runs a tool. A call that is refused or fails is a result too, and stops nothing.
    pub fn tool(&self, call: &ToolCall, decided_by: Author) -> Result<ToolResult, Stop> {
        Ok(self.run_tool(call.clone(), decided_by, None)?.0)
    }

    /// Runs a tool that the model asked for, and returns what the model is to be told.
    pub fn tool_for_model(&self, call: &ToolCall) -> Result<Message, Stop> {
        let (result, reference) = self.run_tool(call.clone(), Author::Model, None)?;
        let message = result_message(call, &result);
        Ok(match reference {
            Some(reference) => references::labelled(message, &reference),
            None => message,
        })
    }

    pub fn sandbox(&self) -> Sandbox {
        Sandbox::with_functions(self.tools().into_iter().map(|tool| tool.name).collect())
    }

    /// Runs Python. Each tool that it calls is a step inside this one.
    pub async fn code(&self, sandbox: &mut Sandbox, source: &str) -> Result<Cell, Stop> {
        let inside = Context::new(
            self.gate,
            self.begin("python", Source::Live, Action::Code { source: source.into() })?,
        );
        let ran = self.gate.cancel.run_until_cancelled(inside.serve_cell(sandbox, source)).await;
        let ran = ran.unwrap_or(Err(Stop::Cancelled));
        let end = match &ran {
            Ok(Cell { output, error, .. }) => End {
                result: Some(json!(output)),
                error: error.as_ref().map(Problem::without_remedy),
                ..End::default()
            },
            Err(Stop::Failed(problem)) => End { error: Some(problem.clone()), ..End::default() },
            Err(_) => End {
                error: Some(Problem::without_remedy("The code was cancelled.")),
                ..End::default()
            },
        };
        self.gate.record(&inside.path, Body::End(end))?;
        ran
    }

    async fn serve_cell(&self, sandbox: &mut Sandbox, source: &str) -> Result<Cell, Stop> {
        let mut pause = sandbox.run(source).await.map_err(|error| {
            Problem::new(
                format!("The sandbox's process does not start: {error}."),
                "Close other programs, and try again.",
            )
        })?;
        loop {
            pause = match pause {
                Pause::Call { function, by_position, by_name } => {
                    sandbox.resume(self.function(function, by_position, by_name)?).await
                }
                Pause::Ended(cell) => return Ok(cell),
            };
        }
    }

    fn function(
        &self,
        name: String,
        by_position: Vec<Value>,
        by_name: Map<String, Value>,
    ) -> Result<ToolResult, Stop> {
        let as_written = json!([by_position, by_name]);
        let named = self
            .gate
            .tools
            .spec(&name)
            .and_then(|tool| python::arguments_of(tool, by_position, by_name));
        let call =
            ToolCall { id: new_call_id(), name, arguments: named.clone().unwrap_or(as_written) };
        Ok(self.run_tool(call, Author::Model, named.err())?.0)
    }

    /// Returns the result and its reference. With a `refusal`, the step is logged and nothing is run.
    fn run_tool(
        &self,
        mut call: ToolCall,
        decided_by: Author,
        refusal: Option<String>,
    ) -> Result<(ToolResult, Option<String>), Stop> {
        let (gate, has_references) = (self.gate, self.switches().references);
        let links = match refusal {
            Some(refusal) => Err(refusal),
            None if has_references => lock(&gate.references).substitute(&mut call.arguments),
            None => Ok(Vec::new()),
        };
        let action = Action::Tool {
            arguments: call.arguments.clone(),
            decided_by,
            links: links.clone().unwrap_or_default(),
        };
        let path = self.begin(&call.name, Source::Live, action)?;

        let result = links.and_then(|_| gate.tools.run(&call));
        let value = result.as_ref().ok();
        let reference = value
            .filter(|_| has_references)
            .map(|value| lock(&gate.references).add(&call, value, &path));
        let error = result.as_ref().err().map(Problem::without_remedy);
        let end =
            End { result: value.cloned(), error, reference: reference.clone(), ..End::default() };
        gate.record(&path, Body::End(end))?;
        Ok((result, reference))
    }
}
