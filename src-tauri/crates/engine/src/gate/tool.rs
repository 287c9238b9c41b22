//! The gate's way to the tools, whether the host, the model or the model's code calls them.

use passlight_trace::{
    Action, Author, Body, Decision, End, Link, Message, Source, ToolCall, ToolSpec, lock,
};

use super::context::end_of;
use super::{Context, Stop};
use crate::references;
use crate::tools::{ToolResult, result_message};

/// A call on its way to its tool.
pub(super) struct Attempt {
    call: ToolCall,
    decided_by: Author,
    links: Vec<Link>,
    /// With this, the step is logged and nothing is run.
    pub refusal: Option<String>,
}

impl Attempt {
    pub fn of(call: &ToolCall, decided_by: Author) -> Self {
        Self { call: call.clone(), decided_by, links: Vec::new(), refusal: None }
    }
}

impl Context<'_> {
    /// The tools that can be reached from here, as the model is to see them.
    pub fn tools(&self) -> Vec<ToolSpec> {
        let mut tools = self.toolbox.specs();
        for tool in tools.iter_mut().filter(|_| self.switches().references) {
            references::allow_in(tool, references::HASH);
        }
        tools
    }

    /// Runs a tool. A call that is refused or fails is a result too, and stops nothing.
    pub async fn tool(&self, call: &ToolCall, decided_by: Author) -> Result<ToolResult, Stop> {
        Ok(self.attempt(Attempt::of(call, decided_by)).await?.0)
    }

    /// Runs a tool that the model asked for, and returns what the model is to be told.
    pub async fn tool_for_model(&self, call: &ToolCall) -> Result<Message, Stop> {
        let mut attempt = Attempt::of(call, Author::Model);
        if self.switches().references {
            match lock(&self.gate.references).substitute(&mut attempt.call.arguments) {
                Ok(links) => attempt.links = links,
                Err(unknown) => attempt.refusal = Some(unknown),
            }
        }
        let (result, remarks) = self.attempt(attempt).await?;
        let message = result_message(call, &result);
        Ok(Message { text: message.text + &remarks, ..message })
    }

    /// Returns the result, and what the host has to add for the model.
    pub(super) async fn attempt(&self, mut attempt: Attempt) -> Result<(ToolResult, String), Stop> {
        let gate = self.gate;
        let mut remarks = self.get_approval(&mut attempt).await?;
        let Attempt { call, decided_by, links, refusal } = attempt;
        let action = Action::Tool { arguments: call.arguments.clone(), decided_by, links };
        let path = self.begin(&call.name, Source::Live, action)?;

        let ran = match refusal {
            Some(refusal) => Some(Err(refusal)),
            None => {
                gate.cancel.run_until_cancelled(self.toolbox.run(&call, &gate.environment)).await
            }
        };
        let result = ran.clone().unwrap_or_else(|| Err("The call was cancelled.".into()));
        let value = result.as_ref().ok().filter(|_| self.switches().references);
        let reference = value.map(|value| lock(&gate.references).add(&call, value, &path));
        remarks.extend(reference.as_deref().map(references::label));
        let changes = lock(&gate.environment.workspace).take_changes();
        gate.record(&path, Body::End(End { reference, changes, ..end_of(&result) }))?;
        Ok((ran.ok_or(Stop::Cancelled)?, remarks))
    }

    /// Returns a remark if the user has changed the call.
    async fn get_approval(&self, attempt: &mut Attempt) -> Result<String, Stop> {
        let call = &attempt.call;
        // The user is not asked about a call that cannot run anyway.
        let can_run = attempt.refusal.is_none() && self.toolbox.check(call).is_ok();
        let is_guarded =
            |tool: &&ToolSpec| can_run && self.gate.scenario.needs_approval.contains(&tool.name);
        let Some(tool) = self.toolbox.spec(&call.name).ok().filter(is_guarded) else {
            return Ok(String::new());
        };
        match self.approve(tool, &call.arguments).await? {
            Decision::Allow => {}
            Decision::Edit { arguments } => {
                let remark = format!(" (The user changed the arguments to {arguments}.)");
                *attempt = Attempt::of(&ToolCall { arguments, ..call.clone() }, Author::You);
                return Ok(remark);
            }
            Decision::Deny { reason } => {
                let words = format!(
                    "The user denied this call, so it did not run. {}",
                    reason.unwrap_or_default()
                );
                attempt.refusal = Some(words.trim_end().into());
            }
        }
        Ok(String::new())
    }
}
