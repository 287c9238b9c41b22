//! The loop: call the model, run the tools that it asks for, and call it again.

use passlight_trace::Message;

use super::Ending;
use crate::gate::{Context, Stop};
use crate::{Briefing, stop_rule};

pub async fn run(cx: &Context<'_>, briefing: &Briefing, prompt: &str) -> Result<Ending, Stop> {
    // The model remembers nothing. This stack is the agent's whole memory.
    let mut stack = cx.stack(briefing, Message::user(prompt)).await?;
    agent_loop(cx, &mut stack).await
}

pub async fn agent_loop(cx: &Context<'_>, stack: &mut Vec<Message>) -> Result<Ending, Stop> {
    let tools = cx.tools();
    loop {
        let pass = cx.pass()?;
        let reply = pass.model(stack, &tools).await?;
        stack.push(reply.to_message());
        for call in &reply.tool_calls {
            // An error goes back like any result, so that the model can try again.
            stack.push(pass.tool_for_model(call).await?);
        }
        if let Some(ending) = stop_rule::apply(&pass, &reply, stack).await? {
            return Ok(ending);
        }
    }
}
