//! Asks the model for a reply of a certain shape, and asks again while it does not fit.

use passlight_trace::Message;
use serde_json::{Map, Value};

use crate::gate::{Context, Stop};
use crate::text::form::Form;

/// How often a reply that does not fit goes back.
const MOST_RETRIES: u32 = 3;

impl Form {
    #[track_caller]
    pub fn fill(
        &self,
        cx: &Context<'_>,
        stack: &mut Vec<Message>,
    ) -> impl Future<Output = Result<Map<String, Value>, Stop>> {
        cx.mark_line();
        ask_until_valid(cx, stack, &self.schema, |text| self.read(text))
    }
}

/// Asks the model. A reply that `read` refuses goes back to it with the complaint.
pub async fn ask_until_valid<T>(
    cx: &Context<'_>,
    stack: &mut Vec<Message>,
    schema: &Value,
    read: impl Fn(&str) -> Result<T, String> + Sync,
) -> Result<T, Stop> {
    for _ in 0..=MOST_RETRIES {
        let (reply, value) = cx.model_with_schema(stack, schema, &read).await?;
        stack.push(Message::assistant(reply.text));
        match value {
            Ok(value) => return Ok(value),
            Err(complaint) => stack
                .push(Message::from_host(format!("{complaint} Reply with the JSON object alone."))),
        }
    }
    Err(Stop::RetryLimit)
}
