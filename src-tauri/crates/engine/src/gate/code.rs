//! The gate's way to the sandbox.

use passlight_sandbox::{Cell, Pause, Sandbox};
use passlight_trace::{
    Action, Author, Body, Edit, End, OrProblem, Problem, Recorded, Source, Step,
};
use serde_json::{Map, Value, json};

use super::attempt::Attempt;
use super::debug::Editable;
use super::effect::Effect;
use super::{Context, Stop};
use crate::python::cells;
use crate::tools::{ToolResult, call_of};

impl Context<'_> {
    pub fn sandbox(&self) -> Sandbox {
        Sandbox::with_functions(self.toolbox.names())
    }

    /// Runs Python. Each tool that it calls is a step inside this one.
    #[track_caller]
    pub fn code(
        &self,
        sandbox: &mut Sandbox,
        source: &str,
    ) -> impl Future<Output = Result<Cell, Stop>> {
        self.mark_line();
        async move {
            let replay = &self.gate.replay;
            let asked = Action::Code { source: source.into() };
            let same =
                replay.at(&self.next_path()).filter(|recorded| *recorded.step.asked() == asked);
            let End { result, error, stopped, .. } = match same {
                Some(recorded) if replay.can_take(recorded) => {
                    self.replay_cell(sandbox, recorded).await?
                }
                _ => self.live_cell(sandbox, source, same).await?,
            };
            let cancel = self.gate.cancel;
            if let Some(problem) = error.clone().filter(|_| stopped) {
                return Err(if cancel.is_cancelled() { Stop::Cancelled } else { problem.into() });
            }
            let output = result.as_ref().and_then(Value::as_str).unwrap_or_default().into();
            Ok(Cell { output, error: error.map(|error| error.cause), hit_a_limit: false })
        }
    }

    /// The code runs again, because later cells need its variables. The tools that it calls do not.
    async fn replay_cell(&self, sandbox: &mut Sandbox, recorded: &Recorded) -> Result<End, Stop> {
        let (gate, Recorded { step, end }) = (self.gate, recorded);
        let source = if let Action::Code { source } = &step.action { source.as_str() } else { "" };
        let path = self.begin_replayed(recorded)?;
        let ran = self.inside(path.clone()).run_cell(sandbox, source).await;
        let end = match end {
            Some((_, end)) if !ran.stopped && !gate.replay.is_over() => end.as_replayed(),
            _ => {
                let (name, action) = (step.name.clone(), step.action.clone());
                gate.record(&path, Body::Amend { name, source: Source::Live, action })?;
                ran
            }
        };
        gate.record(&path, Body::End(end.clone()))?;
        Ok(end)
    }

    async fn live_cell(
        &self,
        sandbox: &mut Sandbox,
        source: &str,
        same: Option<&Recorded>,
    ) -> Result<End, Stop> {
        let (replay, path) = (&self.gate.replay, self.next_path());
        let is_like = |step: &Step| matches!(step.action, Action::Code { .. });
        let input = match same {
            // The fork begins inside the cell or after it, so some of its calls may still be replayed.
            Some(same) if !replay.reruns(&path) => replay.input_edit_of(same)?,
            _ => replay.go_live(&path, same, is_like).await?.input,
        };
        let mut source = source.to_owned();
        let action = Action::Code { source: source.clone() };
        let mut effect = self.effect("python", Source::Live, action, Editable::Code)?;
        let mut apply = |edit, effect: &mut Effect| match edit {
            Some(Edit::Code { source: edited }) => {
                source.clone_from(&edited);
                effect.edit_input(Action::Code { source: edited })
            }
            _ => Ok(()),
        };
        apply(input, &mut effect)?;
        if replay.is_over() {
            apply(effect.before().await?.edit, &mut effect)?;
        }

        let mut end = self.inside(path.clone()).run_cell(sandbox, &source).await;
        if let Some(output) =
            replay.go_live(&path, None, is_like).await?.output.filter(|_| !end.stopped)
        {
            end = effect.replace(end, output)?;
        }
        effect.after(end, |end| end).await
    }

    async fn run_cell(&self, sandbox: &mut Sandbox, source: &str) -> End {
        match self.serve_cell(sandbox, source).await {
            Ok(Cell { output, error, .. }) => End {
                result: Some(json!(output)),
                error: error.map(Problem::without_remedy),
                ..End::default()
            },
            Err(Stop::Failed(problem)) => End::stopped_by(problem),
            Err(_) => End::cancelled("The code was cancelled."),
        }
    }

    async fn serve_cell(&self, sandbox: &mut Sandbox, source: &str) -> Result<Cell, Stop> {
        let started = self.gate.unless_cancelled(sandbox.run(source)).await?;
        let mut pause = started.or_problem(
            "The sandbox's process does not start",
            "Close other programs, and try again.",
        )?;
        loop {
            pause = match pause {
                Pause::Call { function, by_position, by_name } => {
                    let result = self.function(function, by_position, by_name).await?;
                    self.gate.unless_cancelled(sandbox.resume(result)).await?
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
        let tool = self.toolbox.spec(&name);
        let named = tool.and_then(|tool| cells::arguments_of(tool, by_position, by_name));
        let call = call_of(&name, named.clone().unwrap_or(as_written));
        let mut attempt = Attempt::of(&call, Author::Model);
        attempt.refusal = named.err();
        Ok(self.attempt(attempt).await?.0)
    }
}
