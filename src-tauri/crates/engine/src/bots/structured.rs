//! One call that must fill in a form. A reply that fits the form can still be untrue.

use passlight_trace::{Message, StopReason};

use super::Ending;
use crate::Scenario;
use crate::form::one_line_json;
use crate::gate::{Context, Stop};

pub async fn run(cx: &Context<'_>, scenario: &Scenario, prompt: &str) -> Result<Ending, Stop> {
    let structured = &scenario.structured;
    let stack = cx.stack(&structured.briefing, Message::user(prompt))?;
    let fields = structured.form.fill(cx, stack).await?;
    Ok(Ending {
        for_the_judge: Some(structured.claim_of(&fields)),
        ..Ending::new(one_line_json(&fields.into()), StopReason::LastStep)
    })
}
