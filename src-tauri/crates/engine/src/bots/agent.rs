//! The loop: call the model, run the tools that it asks for, and call it again.

use passlight_trace::{Author, Message, StopReason};

use super::Ending;
use crate::Scenario;
use crate::gate::{Context, Stop};
use crate::tools::result_message;

pub async fn run(cx: &Context<'_>, scenario: &Scenario, prompt: &str) -> Result<Ending, Stop> {
    let tools = scenario.tools.specs();
    // The model remembers nothing. This stack is the agent's whole memory.
    let mut stack = cx.stack(&scenario.agent, Message::user(prompt));
    loop {
        let pass = cx.pass()?;
        let reply = pass.model(&stack, &tools).await?;
        if reply.tool_calls.is_empty() {
            return Ok(Ending { answer: reply.text, reason: StopReason::NoToolCall });
        }
        stack.push(reply.to_message());
        for call in &reply.tool_calls {
            // An error goes back like any result, so that the model can try again.
            let result = pass.tool(call, Author::Model)?;
            stack.push(result_message(call, &result));
        }
    }
}
