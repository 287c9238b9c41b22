//! The tools of one scenario, lane or sub-agent.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use jsonschema::Validator;
use passlight_sandbox::Evaluation;
use passlight_trace::{McpExchange, StopRule, Switches, ToolCall, ToolSpec};
use serde_json::Value;

use super::rust_tool::{RustFunction, RustTool};
use super::stopping::AgentFinish;
use super::{Environment, ToolResult, fit_for_a_model, result_text};
use crate::python::functions::PythonFunction;
use crate::text::form::complaints;

#[derive(Clone, Default)]
pub struct Toolbox(Vec<Arc<Entry>>);

struct Entry {
    spec: ToolSpec,
    validator: Validator,
    work: Work,
}

/// Who carries a call out. The model cannot tell one from another.
pub enum Work {
    Rust(RustFunction),
    Python(PythonFunction),
    /// `tool` is the server's own name for it.
    Mcp {
        server: String,
        tool: String,
    },
    /// A tool of an imported run, which we know only by its definition.
    Foreign,
}

/// A call's result, and what else it leaves for the user to see.
pub struct Ran {
    pub result: ToolResult,
    pub printed: String,
    pub exchange: Option<McpExchange>,
    /// Spent waiting for an MCP server to start, or to finish another lane's call.
    pub queued: Duration,
}

impl From<ToolResult> for Ran {
    fn from(result: ToolResult) -> Self {
        Self { result, printed: String::new(), exchange: None, queued: Duration::ZERO }
    }
}

impl From<Evaluation> for Ran {
    fn from(Evaluation { value, printed }: Evaluation) -> Self {
        let result = value.map_err(|failure| failure.to_string());
        Self { printed, ..result.into() }
    }
}

impl Entry {
    fn new(spec: ToolSpec, work: Work) -> Result<Arc<Self>, String> {
        Ok(Arc::new(Self { validator: validator_of(&spec)?, spec, work }))
    }
}

impl Toolbox {
    pub fn of_foreign(specs: &[ToolSpec]) -> Result<Self, String> {
        let entry = |spec: &ToolSpec| Entry::new(spec.clone(), Work::Foreign);
        specs.iter().map(entry).collect::<Result<_, _>>().map(Self)
    }

    pub fn add(&mut self, spec: ToolSpec, work: Work) -> Result<(), String> {
        Entry::new(spec, work).map(|entry| self.0.push(entry))
    }

    /// To add one twice does no harm.
    pub fn add_rust(&mut self, tool: &RustTool) -> Result<(), String> {
        if self.work(tool.name).is_some() {
            Ok(())
        } else {
            self.add(tool.spec(), Work::Rust(tool.run))
        }
    }

    pub fn work(&self, name: &str) -> Option<&Work> {
        self.entry(name).map(|entry| &entry.work)
    }

    /// The server, and its own name for the tool.
    pub fn mcp_source(&self, name: &str) -> Option<(&str, &str)> {
        if let Work::Mcp { server, tool } = self.work(name)? { Some((server, tool)) } else { None }
    }

    /// `guarded` names those that the scenario wants approved. Only the user can let an MCP
    /// server's tool run unasked, by trusting it.
    pub fn waits_for_approval(
        &self,
        name: &str,
        guarded: &[String],
        is_trusted: impl Fn(&str, &str) -> bool,
    ) -> bool {
        guarded.iter().any(|each| each == name)
            || self.mcp_source(name).is_some_and(|(server, tool)| !is_trusted(server, tool))
    }

    pub fn is_foreign(&self, name: &str) -> bool {
        matches!(self.work(name), Some(Work::Foreign))
    }

    pub fn specs(&self) -> Vec<ToolSpec> {
        self.0.iter().map(|entry| entry.spec.clone()).collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|entry| entry.spec.name.clone()).collect()
    }

    pub fn only(&self, is_kept: impl Fn(&String) -> bool) -> Self {
        Self(self.0.iter().filter(|entry| is_kept(&entry.spec.name)).cloned().collect())
    }

    pub fn with(&self, more: &Self) -> Self {
        let new = more.only(|name| self.find(name).is_err());
        Self([self.0.clone(), new.0].concat())
    }

    /// Without the tools that are off, and with the one that the stop rule needs.
    pub fn switched(&self, switches: &Switches) -> Result<Self, String> {
        let mut on = self.only(|name| !switches.tools_off.contains(name));
        if switches.rule() == StopRule::FinishTool {
            on.add_rust(&RustTool::of::<AgentFinish>())?;
        }
        Ok(on)
    }

    pub fn spec(&self, name: &str) -> Result<&ToolSpec, String> {
        self.find(name).map(|entry| &entry.spec)
    }

    /// The model can ask for anything, so the host checks before it runs anything.
    pub fn check(&self, call: &ToolCall) -> Result<(), String> {
        check_against(&self.find(&call.name)?.validator, &call.arguments)
    }

    pub async fn run(&self, call: &ToolCall, environment: &Environment) -> Ran {
        let work = match self.check(call).and_then(|()| self.find(&call.name)) {
            Ok(entry) => &entry.work,
            Err(refusal) => return Err(refusal).into(),
        };
        match (work, &environment.mcp) {
            (Work::Rust(run), _) => run(call.arguments.clone(), environment).await.into(),
            (Work::Python(function), _) => environment.state.call(function, &call.arguments).await,
            (Work::Mcp { server, tool }, Some(servers)) => {
                // The future is boxed because it is large, and every tool call would carry it.
                let called = servers.call(server, tool, &call.arguments).boxed().await;
                Ran { exchange: called.exchange, queued: called.queued, ..called.result.into() }
            }
            (Work::Mcp { .. }, None) => {
                Err("No MCP server can be reached from here.".into()).into()
            }
            (Work::Foreign, _) => Err("Only the user can give this tool's result.".into()).into(),
        }
    }

    /// A result as the model will read it.
    pub fn told(&self, name: &str, result: &ToolResult) -> String {
        match (self.work(name), result) {
            // The other results on an imported stack are bare text too.
            (Some(Work::Foreign), Ok(Value::String(text))) => text.clone(),
            // A server has written its text for a model already.
            (Some(Work::Mcp { .. }), Ok(Value::String(text))) => fit_for_a_model(text),
            _ => result_text(result),
        }
    }

    fn entry(&self, name: &str) -> Option<&Entry> {
        self.0.iter().map(Arc::as_ref).find(|entry| entry.spec.name == name)
    }

    fn find(&self, name: &str) -> Result<&Entry, String> {
        self.entry(name).ok_or_else(|| {
            let there_are = match self.names().join(", ") {
                names if names.is_empty() => "There are no tools".into(),
                names => format!("The tools are {names}"),
            };
            format!("There is no tool called \"{name}\". {there_are}.")
        })
    }
}

/// For arguments that the user has written.
pub fn check_arguments(tool: &ToolSpec, arguments: &Value) -> Result<(), String> {
    check_against(&validator_of(tool)?, arguments)
}

pub fn is_schema(parameters: &Value) -> bool {
    parameters.is_object() && jsonschema::validator_for(parameters).is_ok()
}

fn check_against(validator: &Validator, arguments: &Value) -> Result<(), String> {
    if arguments.is_string() {
        return Err(
            "The arguments are wrong: the call is not valid JSON, or they are not an object."
                .into(),
        );
    }
    complaints(validator, arguments)
        .map_or(Ok(()), |all| Err(format!("The arguments are wrong: {all}.")))
}

fn validator_of(tool: &ToolSpec) -> Result<Validator, String> {
    jsonschema::validator_for(&tool.parameters).map_err(|error| error.to_string())
}
