//! One call: the prompt goes in, and what comes out is the answer.

use passlight_trace::{Message, StopReason};

use super::Ending;
use crate::Scenario;
use crate::gate::{Context, Stop};

pub async fn run(cx: &Context<'_>, scenario: &Scenario, prompt: &str) -> Result<Ending, Stop> {
    let stack = cx.stack(&scenario.plain, Message::user(prompt))?;
    let reply = cx.model(&stack, &[]).await?;
    Ok(Ending::new(reply.text, StopReason::LastStep))
}
