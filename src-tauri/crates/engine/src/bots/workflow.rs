//! Fixed stages. The model fills in some of them, and never chooses the next.

use passlight_trace::{Author, Message, StopReason};

use super::Ending;
use crate::Scenario;
use crate::gate::{Context, Stop};
use crate::scenario::{Values, Work};

pub async fn run(cx: &Context<'_>, scenario: &Scenario, prompt: &str) -> Result<Ending, Stop> {
    let mut values = Values::starting_with(prompt);
    let mut answer = String::new();
    for stage in &scenario.workflow {
        let cx = cx.stage(&stage.name)?;
        if let Some(reason) = values.reason_to_skip(stage)? {
            cx.note(reason)?;
            continue;
        }
        match &stage.work {
            Work::Extract { briefing, form } => {
                let stack = cx.stack(briefing, Message::user(prompt))?;
                values.add_fields(form.fill(&cx, stack).await?);
            }
            Work::Tool { tool, arguments, save_as } => {
                let call = values.call(tool, arguments)?;
                values.add_result(save_as, cx.tool(&call, Author::Host)?);
            }
            Work::Reply { briefing, message } => {
                let stack = cx.stack(briefing, Message::from_host(values.render(message)?))?;
                answer = cx.model(&stack, &[]).await?.text;
            }
        }
    }
    Ok(Ending::new(answer, StopReason::LastStep))
}
