//! One call: the prompt goes in, and what comes out is the answer.

use passlight_trace::{Message, StopReason};

use super::Ending;
use crate::gate::{Briefing, Context, Stop};

pub async fn run(cx: &Context<'_>, briefing: &Briefing, prompt: &str) -> Result<Ending, Stop> {
    let mut stack = cx.stack(briefing, Message::user(prompt)).await?;
    let reply = cx.model(&stack, &[]).await?;
    stack.push(reply.to_message());
    Ok(Ending::new(reply.text, StopReason::LastStep))
}
