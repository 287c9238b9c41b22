//! MLflow's attributes. Each value is JSON inside text, even a plain word.

use super::{Attributes, summary_of, tool_use};
use crate::formats::call_of;
use crate::json::Loose;
use crate::messages;
use crate::span::{Kind, Span, Trace};
use crate::usage::usage;

pub const KIND: &str = "mlflow.spanType";

pub fn read(span: &mut Span, attributes: &mut Attributes, trace: &mut Trace) {
    let kind = attributes.get(&[KIND]).clone().decoded();
    if !["CHAT_MODEL", "LLM", "TOOL", "AGENT"].contains(&kind.word()) {
        return;
    }
    let names = ["spanInputs", "spanOutputs", "chat.tokenUsage", "chat.tools", "llm.model"];
    let [input, output, counts, tools, model] =
        names.map(|name| attributes.take(&[&format!("mlflow.{name}")]).decoded());
    match kind.word() {
        "TOOL" => tool_use(span, None, input, output),
        "AGENT" => {
            (span.kind, span.summary) = (Kind::Agent, summary_of(&input, &output, usage(&counts)))
        }
        _ => {
            let names = [&model, &output["model"], &input["model"]];
            span.name = names.into_iter().find_map(Loose::some_text).unwrap_or_default();
            let tools = if tools.is_null() { &input["tools"] } else { &tools };
            let mut call = call_of(&input, tools, messages::reply(&output), &mut trace.blobs);
            if counts.is_object() {
                call.reply.usage = usage(&counts);
            }
            span.kind = Kind::Model(call.into());
        }
    }
}
