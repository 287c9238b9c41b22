//! The OpenInference attributes.

use serde_json::{Value, json};

use super::{Attributes, gen_ai, summary_of, tool_use};
use crate::formats::call_of;
use crate::json::Loose;
use crate::messages;
use crate::span::{Call, Kind, Span, Trace};
use crate::usage::usage;

pub const KINDS: [&str; 9] = [
    "LLM",
    "TOOL",
    "AGENT",
    "CHAIN",
    "RETRIEVER",
    "EMBEDDING",
    "RERANKER",
    "GUARDRAIL",
    "EVALUATOR",
];

pub fn read(kind: &str, span: &mut Span, attributes: &mut Attributes, trace: &mut Trace) {
    let named =
        |keys: &[&str]| attributes.get(keys).some_text().unwrap_or_else(|| span.name.clone());
    match kind.to_uppercase().as_str() {
        "LLM" => {
            span.name = attributes.get(&["llm.model_name", "gen_ai.request.model"]).text();
            span.kind = Kind::Model(call_in(attributes, trace).into());
        }
        "TOOL" => {
            span.name = named(&["tool.name", "gen_ai.tool.name"]);
            let call_id =
                attributes.get(&["tool_call.id", "tool.id", "gen_ai.tool.call.id"]).some_text();
            let arguments =
                by_name(attributes.take(&["input.value", "gen_ai.tool.call.arguments"]).decoded());
            let result = attributes.take(&["output.value", "gen_ai.tool.call.result"]);
            tool_use(span, call_id, arguments, result);
        }
        "AGENT" => {
            (span.name, span.kind) = (named(&["agent.name", "gen_ai.agent.name"]), Kind::Agent);
            let [input, output] = ["input.value", "output.value"].map(|key| attributes.get(&[key]));
            span.summary = summary_of(input, output, usage(&attributes.under("llm.token_count")));
        }
        _ => {}
    }
}

fn call_in(attributes: &mut Attributes, trace: &mut Trace) -> Call {
    let [inputs, outputs, tools] = ["llm.input_messages", "llm.output_messages", "llm.tools"]
        .map(|key| attributes.take_under(key));
    // These two are the request and the response once more, in the framework's own shape.
    let [request, response] = ["input.value", "output.value"].map(|key| attributes.take(&[key]));
    let (inputs, response) =
        (if inputs.is_null() { request.decoded() } else { inputs }, response.decoded());
    let of_response = messages::reply(&response);
    let cut_off =
        of_response.reply.cut_off || messages::is_cut_off(attributes.get(&["llm.finish_reason"]));
    let counted = [
        usage(&attributes.under("llm.token_count")),
        usage(&attributes.under("gen_ai.usage")),
        of_response.reply.usage,
    ];
    let schemas: Value =
        tools.items().iter().map(|tool| tool["tool"]["json_schema"].clone()).collect();

    let answered = if outputs.is_null() { of_response } else { messages::reply(&outputs) };
    let mut call = call_of(&inputs, &schemas, answered, &mut trace.blobs);
    call.cost = attributes.get(&["llm.cost.total"]).as_f64();
    call.response_id = response["id"].some_text();
    call.reply.cut_off = cut_off;
    call.reply.usage =
        counted.into_iter().find(|usage| *usage != Default::default()).unwrap_or_default();
    if call.stack.count == 0 && attributes.has_under("gen_ai") {
        call.fill_from(gen_ai::call_in(attributes, &mut Vec::new(), trace));
    }
    call
}

/// A Python call is recorded as `args` and `kwargs`.
fn by_name(mut arguments: Value) -> Value {
    match (arguments["args"].as_array(), arguments["kwargs"].as_object()) {
        (Some(placed), Some(_)) if placed.is_empty() => arguments.take_first(&["kwargs"]),
        (Some(placed), Some(named)) if named.is_empty() => json!({"args": placed}),
        _ => arguments,
    }
}
