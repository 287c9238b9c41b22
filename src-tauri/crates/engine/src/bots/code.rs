//! The agent's loop, but the model acts by writing Python. The tools are functions in it.

use passlight_trace::{Message, StopReason};

use super::Ending;
use crate::gate::{Briefing, Context, Stop};
use crate::python::cells;

pub async fn run(cx: &Context<'_>, briefing: &Briefing, prompt: &str) -> Result<Ending, Stop> {
    let briefing = briefing.followed_by(cells::instructions(&cx.tools()));
    let mut stack = cx.stack(&briefing, Message::user(prompt)).await?;
    // One sandbox for the whole run, so that variables last from pass to pass.
    let mut sandbox = cx.sandbox();
    loop {
        let pass = cx.pass()?;
        let reply = pass.model(&stack, &[]).await?;
        stack.push(reply.to_message());
        let Some(code) = cells::code_in(&reply.text) else {
            return Ok(Ending::new(reply.text, StopReason::NoCode));
        };
        // An error goes back like any output, so that the model can try again.
        let cell = pass.code(&mut sandbox, &code).await?;
        stack.push(cells::output_message(&cell.output, cell.error.as_deref()));
    }
}
