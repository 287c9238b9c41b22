//! The trajectories of SWE-agent and of mini-swe-agent.

use passlight_trace::{Author, Message, Role, ToolCall};
use serde_json::{Value, json};

use super::chat::unread;
use super::conversation::{Conversation, REBUILT, TIMED_BY_LINES};
use super::{Reader, as_one_run};
use crate::file::pile::Pieces;
use crate::json::Loose;
use crate::messages;
use crate::span::{Call, Trace};

pub const READER: Reader = Reader {
    recognises: |record| {
        record.has_list("trajectory") && (record.has("history") || record.has("info"))
            || record.has_list("messages")
                && (record.has("trajectory_format")
                    || record.first(&["info"])["model_stats"].is_object())
    },
    sort: as_one_run,
    read,
    is_log: false,
};

fn read(_: &str, pieces: Pieces) -> Trace {
    let mut file = pieces.next().map(|piece| piece.record).unwrap_or_default();
    let (mut trace, mut conversation) = (Trace::of("swe-agent"), Conversation::default());
    if file["trajectory"].is_array() {
        read_actions(&mut file, &mut conversation, &mut trace);
    } else {
        read_mini(&mut file, &mut conversation, &mut trace);
    }
    conversation.end(&mut trace);
    trace.answer = file["info"]["submission"].some_text();
    trace.keep_raw(file);
    trace
}

fn read_actions(file: &mut Value, conversation: &mut Conversation, trace: &mut Trace) {
    trace.agent = Some("SWE-agent".into());
    conversation.model = file["replay_config"].clone().decoded()["agent"]["model"]["name"].text();
    // From the first reply on, the history repeats the trajectory.
    let history = file.take_first(&["history"]).into_items();
    for entry in
        history.iter().take_while(|entry| entry["role"] != "assistant" || entry["is_demo"] == true)
    {
        trace.mark(entry);
        for message in messages::message(entry, Role::User) {
            let message = if entry["is_demo"] == true { message.into_example() } else { message };
            trace.blobs.push(&mut conversation.stack, &message);
        }
    }
    let mut replies =
        history.iter().filter(|it| it["role"] == "assistant" && it["is_demo"] != true);
    for (mut entry, number) in file.take_first(&["trajectory"]).into_items().into_iter().zip(1..) {
        let [response, action, observation, query, _] =
            ["response", "action", "observation", "query", "messages"]
                .map(|name| entry.take_first(&[name]));
        trace.mark(&json!([response, action, observation]));
        let program = action.word().split_whitespace().next();
        let call = program.map(|name| command(number, name, action.word()));
        // With native tools, only the history has the call as the model made it.
        let place =
            replies.clone().position(|it| it["action"].word().trim() == action.word().trim());
        let made = place.and_then(|place| replies.nth(place));
        let call =
            made.and_then(|it| messages::reply(it).reply.tool_calls.into_iter().next()).or(call);
        if !query.items().is_empty() {
            conversation.stack = trace.blobs.stack(&as_sent(&query));
        }
        let reply = Message {
            tool_calls: call.iter().cloned().collect(),
            ..Message::assistant(response.text())
        };
        conversation.keep_raw(trace, entry);
        conversation.add(trace, reply, None);
        if !observation.is_null() && (call.is_some() || observation != "") {
            let result = Message::new(Role::Tool, Author::Tool, observation.text());
            conversation.add(trace, result, None);
        }
    }
    // A total of 0 means that nothing was counted.
    let stats = &file["info"]["model_stats"];
    let total = |name: &str| stats[name].count().filter(|count| *count > 0);
    let cost = stats["instance_cost"].as_f64().filter(|cost| *cost > 0.0);
    trace.totals = Some((total("tokens_sent"), total("tokens_received"), cost));
    trace.note(REBUILT);
    trace.note("SWE-agent counts tokens only for the whole run.");
}

/// Newer logs have each request, in which the agent may have shortened old observations.
fn as_sent(query: &Value) -> Vec<Message> {
    let of_entry = |entry: &Value| {
        let mut said = messages::message(entry, Role::User);
        let is_a_result = entry["message_type"] == "observation" && entry != &query[1];
        said.iter_mut().filter(|_| is_a_result).for_each(|message| message.author = Author::Tool);
        said
    };
    query.items().iter().flat_map(of_entry).collect()
}

fn read_mini(file: &mut Value, conversation: &mut Conversation, trace: &mut Trace) {
    trace.agent = Some("mini-swe-agent".into());
    conversation.model = file["info"]["config"]["model"]["model_name"].text();
    let mut awaits_text_result = false;
    for (mut entry, number) in file.take_first(&["messages"]).into_items().into_iter().zip(1..) {
        trace.mark(&entry);
        let time = entry["extra"]["timestamp"].time().or(entry["timestamp"].time());
        if entry["role"] == "assistant" || entry["output"].is_array() {
            let call = mini_call(&entry, number);
            awaits_text_result =
                call.reply.tool_calls.iter().any(|call| call.id.starts_with("action-"));
            conversation.clock =
                conversation.clock.or(entry["extra"]["response"]["created"].time());
            entry.pointer_mut("/extra/response").map(|response| response.take_first(&["choices"]));
            conversation.keep_raw(trace, unread(entry));
            conversation.call(trace, call, time);
            continue;
        }
        let is_result = std::mem::take(&mut awaits_text_result) || entry["role"] == "exit";
        let said = messages::messages(&entry, Role::User);
        let failed = entry["extra"]["returncode"].as_i64().is_some_and(|code| code != 0);
        entry.get_mut("extra").map(|extra| extra.take_first(&["raw_output"]));
        conversation.keep_raw(trace, unread(entry));
        for mut message in said {
            if is_result {
                (message.role, message.author) = (Role::Tool, Author::Tool);
            }
            conversation.add(trace, Message { failed, ..message }, time);
        }
    }
    if conversation.clock.is_some() {
        trace.note(TIMED_BY_LINES);
    }
}

fn mini_call(entry: &Value, number: u32) -> Call {
    let (mut call, extra) = (messages::reply(entry), &entry["extra"]);
    if extra["response"].is_object() {
        let whole = messages::reply(&extra["response"]).reply;
        (call.reply.usage, call.reply.cut_off) = (whole.usage, whole.cut_off);
    }
    call.cost = extra["cost"].as_f64();
    // Without native tools, a reply has to hold exactly one fenced command.
    let blocks = call.reply.text.split("```").skip(1).step_by(2).filter_map(|block| {
        ["bash", "mswea_bash_command"].iter().find_map(|language| block.strip_prefix(language))
    });
    if let ([], [script]) =
        (call.reply.tool_calls.as_slice(), blocks.collect::<Vec<_>>().as_slice())
    {
        call.reply.tool_calls = vec![command(number, "bash", script)];
    }
    call
}

fn command(number: u32, tool: &str, text: &str) -> ToolCall {
    ToolCall {
        id: format!("action-{number}"),
        name: tool.into(),
        arguments: json!({"command": text.trim()}),
    }
}
