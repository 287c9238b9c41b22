//! OpenTelemetry's GenAI attributes, old and new, with those that Traceloop and Vercel's AI SDK add.

use passlight_trace::{Message, Role};
use serde_json::{Value, json};

use super::{Attributes, summary_of, tool_use};
use crate::json::Loose;
use crate::messages::{self, tool_specs};
use crate::span::{Call, Kind, Span, Trace};
use crate::usage::usage;

const MODEL: &[&str] = &["gen_ai.response.model", "gen_ai.request.model"];
const TOOL: &[&str] = &["gen_ai.tool.name", "ai.toolCall.name"];

pub fn read(
    span: &mut Span,
    attributes: &mut Attributes,
    events: &mut Vec<Value>,
    trace: &mut Trace,
) {
    let named =
        |keys: &[&str]| attributes.get(keys).some_text().unwrap_or_else(|| span.name.clone());
    match operation_of(span, attributes) {
        "chat" => {
            // By the conventions, such a span's name is its operation and its model.
            let in_name = || span.name.strip_prefix("chat ").unwrap_or_default().into();
            span.name = attributes.get(MODEL).some_text().unwrap_or_else(in_name);
            span.kind = Kind::Model(call_in(attributes, events, trace).into());
        }
        "execute_tool" => {
            span.name = named(&[TOOL, &["traceloop.entity.name"]].concat())
                .trim_start_matches("execute_tool ")
                .into();
            read_tool(span, attributes, events);
        }
        "invoke_agent" => {
            (span.name, span.kind) = (named(&["gen_ai.agent.name"]), Kind::Agent);
            let [input, output] = ["gen_ai.input.messages", "gen_ai.output.messages"]
                .map(|key| attributes.get(&[key]));
            span.summary = summary_of(input, output, usage(&attributes.under("gen_ai.usage")));
        }
        _ => {}
    }
}

/// Older producers name no operation.
fn operation_of(span: &Span, attributes: &Attributes) -> &'static str {
    let has = |keys: &[&str]| !attributes.get(keys).is_null();
    let speaks_of_a_model = || {
        has(MODEL) || ["gen_ai.usage", "gen_ai.prompt"].iter().any(|it| attributes.has_under(it))
    };
    let named =
        attributes.get(&["gen_ai.operation.name", "traceloop.span.kind", "llm.request.type"]);
    match named.word() {
        "chat" | "text_completion" | "generate_content" | "completion" => "chat",
        "execute_tool" | "tool" => "execute_tool",
        "invoke_agent" | "agent" => "invoke_agent",
        "embeddings" | "embedding" | "create_agent" | "retrieval" | "invoke_workflow"
        | "workflow" | "task" => "",
        _ if span.own.is_some() || span.name.to_lowercase().contains("embed") => "",
        _ if has(TOOL) => "execute_tool",
        _ if speaks_of_a_model() => "chat",
        _ => "",
    }
}

pub fn call_in(attributes: &mut Attributes, events: &mut Vec<Value>, trace: &mut Trace) -> Call {
    // Some producers put the same content into one event.
    for event in
        events.extract_if(.., |event| event["name"] == "gen_ai.client.inference.operation.details")
    {
        attributes.extend(&event["attributes"]);
    }
    let (told, chosen) = in_events(events);
    let system = attributes.take(&["gen_ai.system_instructions"]).decoded();
    let [input, output] = [
        [
            "gen_ai.input.messages",
            "gen_ai.prompt",
            "ai.prompt.messages",
            "gcp.vertex.agent.llm_request",
        ],
        [
            "gen_ai.output.messages",
            "gen_ai.completion",
            "ai.response.text",
            "gcp.vertex.agent.llm_response",
        ],
    ]
    .map(|keys| {
        keys.into_iter().map(|key| attributes.take_under(key)).find(|value| !value.is_null())
    });
    let mut sent =
        input.map_or(told, |input| messages::messages(&with_parsed_content(input), Role::User));
    if sent.first().is_none_or(|first| first.role != Role::System) {
        sent.splice(..0, messages::with_content(&system, Role::System));
    }
    let tools = ["gen_ai.tool.definitions", "llm.request.functions", "ai.prompt.tools"]
        .map(|key| attributes.take_under(key));

    let mut call = Call {
        stack: trace.blobs.stack(&sent),
        tools: trace.blobs.tools(&tools.iter().flat_map(tool_specs).collect::<Vec<_>>()),
        cost: attributes.get(&["gen_ai.usage.cost", "operation.cost"]).as_f64(),
        response_id: attributes.get(&["gen_ai.response.id"]).some_text(),
        ..messages::reply(&output.map_or(chosen, with_parsed_content))
    };
    let listed = json!({"role": "assistant", "tool_calls": attributes.take(&["ai.response.toolCalls"]).decoded()});
    call.reply.tool_calls.extend(messages::reply(&listed).reply.tool_calls);
    call.reply.cut_off |= messages::is_cut_off(
        &attributes.get(&["gen_ai.response.finish_reasons"]).clone().decoded(),
    );
    if attributes.has_under("gen_ai.usage") {
        call.reply.usage = usage(&attributes.under("gen_ai.usage"));
    }
    call
}

/// Takes out the events that hold the messages and the reply.
fn in_events(events: &mut Vec<Value>) -> (Vec<Message>, Value) {
    let (mut told, mut chosen) = (Vec::new(), Value::Null);
    events.retain(|event| {
        let mut body = event["attributes"].clone();
        if let Some(whole) = body.get("gen_ai.event.content").or(body.get("event.body")) {
            body = whole.clone().decoded();
        }
        if !body.is_object() {
            return true;
        }
        match event["name"].word().split('.').collect::<Vec<_>>().as_slice() {
            ["gen_ai", "choice"] if chosen.is_null() => chosen = reply_in(body),
            ["gen_ai", "content", "prompt"] => {
                told.extend(messages::messages(&body["gen_ai.prompt"].take().decoded(), Role::User))
            }
            ["gen_ai", "content", "completion"] => {
                chosen = body["gen_ai.completion"].take().decoded()
            }
            ["gen_ai", role, "message"] => {
                (body["role"], body["tool_call_id"]) = ((*role).into(), body["id"].take());
                body["tool_calls"] = body["tool_calls"].take().decoded();
                told.extend(messages::message(&with_parsed_content(body), Role::User));
            }
            _ => return true,
        }
        false
    });
    (told, chosen)
}

fn reply_in(mut choice: Value) -> Value {
    let said = choice.take_first(&["message", "content"]);
    let whole = Some(said.clone().decoded())
        .filter(|said| !said.first(&["role", "content", "tool_calls"]).is_null());
    choice["message"] =
        whole.unwrap_or_else(|| with_parsed_content(json!({"role": "assistant", "content": said})));
    choice
}

/// An attribute holds only text, so a list of parts comes as JSON inside it.
fn with_parsed_content(mut messages: Value) -> Value {
    if let Value::Array(list) = messages {
        return list.into_iter().map(with_parsed_content).collect();
    }
    if let Some(content) =
        messages.get_mut("content").filter(|content| content.word().starts_with("[{"))
    {
        let parsed = content.clone().decoded();
        if parsed.items().iter().any(messages::is_part) {
            *content = parsed;
        }
    }
    messages
}

fn read_tool(span: &mut Span, attributes: &mut Attributes, events: &mut Vec<Value>) {
    let call_id = attributes.get(&["gen_ai.tool.call.id", "ai.toolCall.id"]).some_text();
    let mut take = |keys: &[&str], event: &str, field: &str| {
        let place = events.iter().position(|each| each["name"] == event);
        let in_event = || place.map(|place| events.remove(place)["attributes"][field].clone());
        Some(attributes.take(keys))
            .filter(|value| !value.is_null())
            .or_else(in_event)
            .unwrap_or_default()
    };
    // Strands uses a model call's events: the message is the arguments, and the choice the result.
    let arguments = take(
        &[
            "gen_ai.tool.call.arguments",
            "tool_arguments",
            "ai.toolCall.args",
            "traceloop.entity.input",
            "gcp.vertex.agent.tool_call_args",
        ],
        "gen_ai.tool.message",
        "content",
    );
    let result = take(
        &[
            "gen_ai.tool.call.result",
            "tool_response",
            "ai.toolCall.result",
            "traceloop.entity.output",
            "gcp.vertex.agent.tool_response",
        ],
        "gen_ai.choice",
        "message",
    );
    tool_use(span, call_id, arguments, result);
}
