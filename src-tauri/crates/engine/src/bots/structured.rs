//! One call that must fill in a form. A reply that fits the form can still be untrue.

use passlight_trace::{Message, StopReason};

use super::Ending;
use super::designs::Structured;
use crate::gate::{Context, Stop};
use crate::text::json::one_line_json;

pub async fn run(cx: &Context<'_>, structured: &Structured, prompt: &str) -> Result<Ending, Stop> {
    let mut stack = cx.stack(&structured.briefing, Message::user(prompt)).await?;
    let fields = structured.form.fill(cx, &mut stack).await?;
    Ok(Ending {
        for_the_judge: Some(structured.claim_of(&fields)),
        ..Ending::new(one_line_json(&fields.into()), StopReason::LastStep)
    })
}
