//! The loop: call the model, run the tools that it asks for, and call it again.

use passlight_trace::{Message, StopReason, StopRule};

use super::Ending;
use super::parts::stop_rule;
use crate::gate::{Briefing, Context, Stop};

pub async fn run(cx: &Context<'_>, briefing: &Briefing, prompt: &str) -> Result<Ending, Stop> {
    // The model remembers nothing. This stack is the agent's whole memory.
    let mut stack = cx.stack(briefing, Message::user(prompt)).await?;
    agent_loop(cx, &mut stack).await
}

pub async fn agent_loop(cx: &Context<'_>, stack: &mut Vec<Message>) -> Result<Ending, Stop> {
    let (tools, rule) = (cx.tools(), cx.switches().rule());
    loop {
        let pass = cx.pass()?;
        let reply = pass.model(stack, &tools).await?;
        stack.push(reply.to_message());
        if reply.tool_calls.is_empty() && rule == StopRule::NoToolCall {
            if let Some(objection) = pass.objection_to(&reply.text)? {
                stack.push(objection);
                continue;
            }
            // No tool call, so this is the answer.
            return Ok(Ending::new(reply.text, StopReason::NoToolCall));
        }
        for call in &reply.tool_calls {
            // An error goes back like any result, so that the model can try again.
            stack.push(pass.tool_for_model(call).await?);
        }
        // Under the other stop rules, the model has to say that it is done.
        if let Some(ending) = stop_rule::apply(&pass, &reply, stack).await? {
            return Ok(ending);
        }
    }
}
