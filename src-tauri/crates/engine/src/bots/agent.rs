//! The loop: call the model, run the tools that it asks for, and call it again.

use passlight_trace::Message;

use super::Ending;
use crate::gate::{Context, Stop};
use crate::{Scenario, stop_rule};

pub async fn run(cx: &Context<'_>, scenario: &Scenario, prompt: &str) -> Result<Ending, Stop> {
    let tools = cx.tools();
    // The model remembers nothing. This stack is the agent's whole memory.
    let mut stack = cx.stack(&scenario.agent, Message::user(prompt))?;
    loop {
        let pass = cx.pass()?;
        let reply = pass.model(&stack, &tools).await?;
        stack.push(reply.to_message());
        for call in &reply.tool_calls {
            // An error goes back like any result, so that the model can try again.
            stack.push(pass.tool_for_model(call)?);
        }
        if let Some(ending) = stop_rule::apply(&pass, &reply, &mut stack).await? {
            return Ok(ending);
        }
    }
}
