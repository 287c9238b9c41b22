//! No model at all: a function, called with the values of a form.

use passlight_trace::{Author, StopReason};
use serde_json::Value;

use super::Ending;
use super::designs::Program;
use crate::gate::{Context, Stop};

pub async fn run(cx: &Context<'_>, program: &Program, form: &Value) -> Result<Ending, Stop> {
    let result = cx.tool(&program.call_with(form), Author::You).await?;
    Ok(Ending::new(program.answer_from(result)?, StopReason::LastStep))
}
