//! No model at all: a function, called with the values of a form.

use passlight_trace::{Author, StopReason};
use serde_json::Value;

use super::Ending;
use crate::Scenario;
use crate::gate::{Context, Stop};

pub async fn run(cx: &Context<'_>, scenario: &Scenario, form: &Value) -> Result<Ending, Stop> {
    let program = &scenario.program;
    let result = cx.tool(&program.call_with(form), Author::You)?;
    Ok(Ending::new(program.answer_from(result)?, StopReason::LastStep))
}
