//! The gate's way to the tools, whether the host, the model or the model's code calls them.

use std::sync::atomic::Ordering::Relaxed;

use passlight_trace::{
    Action, Author, Edit, End, Message, Pause, Problem, Received, Source, Step, StepPath, ToolCall,
    ToolSpec, lock,
};

use super::attempt::{Attempt, Earlier};
use super::context::end_of;
use super::debug::Editable;
use super::effect::Effect;
use super::{Context, Stop};
use crate::tools::{Ran, ToolResult, references};

impl<'a> Context<'a> {
    /// The tools that can be reached from here, as the model is to see them.
    pub fn tools(&self) -> Vec<ToolSpec> {
        let mut tools = self.toolbox.specs();
        for tool in tools.iter_mut().filter(|_| self.switches().references) {
            references::allow_in(tool, references::HASH);
        }
        tools
    }

    /// Runs a tool. A call that is refused or fails is a result too, and stops nothing.
    #[track_caller]
    pub fn tool(
        &self,
        call: &ToolCall,
        decided_by: Author,
    ) -> impl Future<Output = Result<ToolResult, Stop>> {
        self.mark_line();
        async move { Ok(self.attempt(Attempt::of(call, decided_by)).await?.0) }
    }

    /// Runs a tool that the model asked for, and returns what the model is to be told.
    #[track_caller]
    pub fn tool_for_model(&self, call: &ToolCall) -> impl Future<Output = Result<Message, Stop>> {
        self.mark_line();
        async move {
            let mut attempt = Attempt::of(call, Author::Model);
            if self.switches().references {
                match lock(&self.gate.references).substitute(&mut attempt.call.arguments) {
                    Ok(links) => attempt.links = links,
                    Err(unknown) => attempt.refusal = Some(unknown),
                }
            }
            let (result, mut remarks) = self.attempt(attempt).await?;
            remarks
                .extend(self.point_out_repeat(call, &result)?.map(|words| format!(" ({words})")));
            Ok(Message::tool_result(call, self.toolbox.told(&call.name, &result) + &remarks))
        }
    }

    /// Returns the result, and what the host has to add for the model.
    pub(super) async fn attempt(&self, mut attempt: Attempt) -> Result<(ToolResult, String), Stop> {
        self.check_source(&mut attempt)?;
        let earlier = self.earlier(&attempt.call);
        let end = match self.replay_attempt(&mut attempt, earlier.as_ref()).await? {
            Some(end) => end,
            None => self.run_attempt(&mut attempt, earlier.as_ref()).await?,
        };
        if end.stopped {
            return Err(Stop::Cancelled);
        }
        attempt.remarks.extend(end.reference.as_deref().map(references::label));
        let result = end.error.map_or(Ok(end.result.unwrap_or_default()), |error| Err(error.cause));
        self.gate.has_run_a_tool.fetch_or(result.is_ok(), Relaxed);
        self.gate.keeping.iter().for_each(|keeping| keeping.hear_tool(&result));
        Ok((result, attempt.remarks))
    }

    /// An approval is replayed only with its call, so that none stands for a tool that really runs.
    async fn replay_attempt(
        &self,
        attempt: &mut Attempt,
        earlier: Option<&Earlier<'a>>,
    ) -> Result<Option<End>, Stop> {
        let replay = &self.gate.replay;
        let will_not_run = |Earlier { call, .. }: &&Earlier| {
            replay.can_take(call) || replay.answers(&call.step.path)
        };
        let Some(Earlier { approvals, call }) = earlier.filter(will_not_run) else {
            return Ok(None);
        };
        for approval in approvals {
            let Some(end) = self.replay(Some(approval)).await? else { return Ok(None) };
            attempt.obey(self.decision_in(end));
        }
        let Some(end) = self.replay(Some(call)).await? else { return Ok(None) };
        if let Some(Edit::Arguments { arguments }) = replay.input_edit_of(call)? {
            attempt.edit(arguments);
        }
        Ok(Some(self.with_reference(end.clone(), &attempt.call, &call.step.path)))
    }

    async fn run_attempt(
        &self,
        attempt: &mut Attempt,
        earlier: Option<&Earlier<'a>>,
    ) -> Result<End, Stop> {
        let (gate, name, same) =
            (self.gate, attempt.call.name.clone(), earlier.map(|earlier| earlier.call));
        let expected = || self.path_after(self.guarded_tool(attempt, false).iter().count());
        let path = same.map_or_else(expected, |same| same.step.path.clone());
        let is_like = |step: &Step| matches!(step.action, Action::Tool { .. }) && step.name == name;
        let edits = gate.replay.go_live(&path, same, is_like).await?;

        let mut unedited = None;
        if let Some(Edit::Arguments { arguments }) = edits.input {
            unedited = Some(attempt.action());
            attempt.edit(arguments);
        }
        let is_a_repeat = self.acts_outside(&name) && gate.replay.may_have_run(&attempt.call);
        if let Some(tool) =
            self.guarded_tool(attempt, is_a_repeat).filter(|_| edits.output.is_none())
        {
            let decision = self.approve(tool, &attempt.call.arguments, is_a_repeat).await?;
            attempt.obey(decision);
        }
        let editable = Editable::Tool(self.toolbox.spec(&name).cloned());
        let asked = unedited.clone().unwrap_or_else(|| attempt.action());
        let is_users_turn =
            self.toolbox.is_foreign(&name) && self.toolbox.check(&attempt.call).is_ok();
        let source = if is_users_turn { Source::Human } else { Source::Live };
        let mut effect = self.effect(&name, source, asked, editable)?;
        if unedited.is_some() {
            effect.edit_input(attempt.action())?;
        }

        let mut output = edits.output;
        if output.is_none() && is_users_turn {
            output = effect.pause(Pause::Seat, None).await?.edit;
        } else if output.is_none() && attempt.refusal.is_none() {
            match effect.before().await?.edit {
                Some(Edit::Arguments { arguments }) => {
                    attempt.edit(arguments);
                    effect.edit_input(attempt.action())?;
                }
                edit => output = edit,
            }
        }
        let end = match (output, &attempt.refusal) {
            (Some(output), _) => {
                if same.is_some_and(|same| !same.step.changes.is_empty()) {
                    effect.note(&["The tool did not run, so it changed no file.".into()])?;
                }
                if same.is_some_and(|same| same.step.state.is_some()) {
                    effect.note(&["The tool did not run, so the state is as it was.".into()])?;
                }
                effect.skip(output, edits.replaced)?
            }
            (None, Some(refusal)) => end_of(&Err(refusal.clone())),
            (None, None) => self.run_tool(&attempt.call, &effect).await?,
        };
        let path = effect.path.clone();
        effect.after(end, |end| self.with_reference(end, &attempt.call, &path)).await
    }

    async fn run_tool(&self, call: &ToolCall, effect: &Effect<'_>) -> Result<End, Problem> {
        let gate = self.gate;
        let ran = gate.cancel.run_until_cancelled(self.toolbox.run(call, &gate.environment)).await;
        let changes = lock(&gate.environment.workspace).take_changes();
        let state = gate.take_new_state(&effect.path);
        let Some(Ran { result, printed, exchange, queued }) = ran else {
            return Ok(End { changes, state, ..End::cancelled("The call was cancelled.") });
        };
        if !printed.is_empty() {
            effect.note(&[format!("It printed this, which the model does not see:\n{printed}")])?;
        }
        let received =
            exchange.map(|exchange| Received { exchange: Some(exchange), ..Received::default() });
        Ok(End {
            changes,
            state,
            receipt: received.map(|received| lock(&gate.recorder).receipt(received)).transpose()?,
            queued: Some(queued.as_micros() as i64).filter(|queued| *queued > 0),
            ..end_of(&result)
        })
    }

    fn with_reference(&self, end: End, call: &ToolCall, path: &StepPath) -> End {
        let value = end.result.as_ref().filter(|_| self.switches().references);
        End {
            reference: value.map(|value| lock(&self.gate.references).add(call, value, path)),
            ..end
        }
    }

    /// The tool, if the user has to approve this call. Nobody is asked about one that cannot run anyway.
    /// To trust a tool is not to want the same thing done twice, so a repeat is always asked about.
    fn guarded_tool(&self, attempt: &Attempt, is_a_repeat: bool) -> Option<&ToolSpec> {
        let Attempt { call, refusal, .. } = attempt;
        let servers = self.gate.environment.mcp.as_ref();
        let is_trusted =
            |server: &str, tool: &str| servers.is_some_and(|servers| servers.trusts(server, tool));
        let is_guarded =
            self.toolbox.waits_for_approval(&call.name, self.gate.guarded_tools, is_trusted);
        let can_run = || refusal.is_none() && self.toolbox.check(call).is_ok();
        self.toolbox.spec(&call.name).ok().filter(|_| (is_guarded || is_a_repeat) && can_run())
    }

    /// Only an MCP server's tool can change anything beyond the run.
    fn acts_outside(&self, tool: &str) -> bool {
        self.toolbox.mcp_source(tool).is_some()
    }
}
