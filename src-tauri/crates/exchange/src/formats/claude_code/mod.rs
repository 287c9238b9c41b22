//! Claude Code's session logs. Each line names the one before it, so a log is a tree and not a list.

mod line;
mod queue;
mod session;

use std::collections::HashMap;

use passlight_trace::{Author, Role};
use serde_json::Value;

use self::line::{Line, message_in};
use self::session::{PRESERVED, Session};
use super::conversation::{Conversation, FORKED, REBUILT, REWOUND, TIMED_BY_LINES};
use super::{Reader, as_one_log};
use crate::file::pile::Pieces;
use crate::json::Loose;
use crate::messages;
use crate::span::{Kind, SIDECHAIN, Span, Stack, Trace};

const HOSTS_OPENINGS: [&str; 2] = ["<local-command-", "<task-notification>"];

pub const READER: Reader = Reader {
    recognises: |record| {
        record.has("uuid")
            && record.has("message")
            && ["isSidechain", "parentUuid", "sessionId"].iter().any(|name| record.has(name))
    },
    sort: as_one_log,
    read,
    is_log: true,
};

#[derive(Default)]
struct Thread {
    conversation: Conversation,
    /// The stack as it was after each line, and the place of each line's id among them.
    stacks: Vec<Stack>,
    place_of: HashMap<String, usize>,
    latest_reply: usize,
    /// Whether its lines name their parents at all.
    is_linked: bool,
}

fn read(_: &str, pieces: Pieces) -> Trace {
    let agent = Some("Claude Code".into());
    let mut trace = Trace { agent, is_a_session: true, ..Trace::of("claude-code") };
    let Session { lines, stand_ins, .. } = Session::read(pieces, &mut trace);
    let has_main_thread = lines.iter().any(|line| line.thread == 0);
    let calls_by_agent: HashMap<String, String> = lines.iter().filter_map(agent_and_call).collect();
    let (mut threads, mut place_of) = (Vec::<Thread>::new(), HashMap::new());
    for Line { thread, record, started_by } in lines {
        let place = *place_of.entry(thread).or_insert_with(|| {
            let call = started_by.as_ref().or(calls_by_agent.get(record["agentId"].word()));
            let mut new = Thread::default();
            new.conversation.parent = (thread > 0 && has_main_thread)
                .then(|| holder_of(&record, call, &threads, &mut trace));
            threads.push(new);
            threads.len() - 1
        });
        threads[place].add(record, &stand_ins, &mut trace);
    }
    threads.into_iter().for_each(|thread| thread.conversation.end(&mut trace));
    [REBUILT, TIMED_BY_LINES].into_iter().for_each(|note| trace.note(note));
    trace
}

impl Thread {
    fn add(&mut self, line: Value, stand_ins: &HashMap<String, String>, trace: &mut Trace) {
        let blocks = line["message"]["content"].items();
        let is_result = blocks.iter().any(|block| block["type"] == "tool_result");
        // The results of parallel calls each name their own call, and are no branches.
        if let Some(stack) = self.stack_before(&line, stand_ins).filter(|_| !is_result)
            && stack != self.conversation.stack
        {
            if line["message"].is_object() {
                trace.note(REWOUND);
            }
            self.conversation.go_back_to(stack, trace);
        }
        if line["type"] == "assistant" {
            self.latest_reply = self.stacks.len();
        }
        let uuid = line["uuid"].some_text();
        self.is_linked |= line["parentUuid"].is_string();
        add_line(line, &mut self.conversation, trace);
        // Whatever follows a reply, or any of its results, follows them all.
        if is_result || uuid.is_none() {
            let from =
                if is_result { self.latest_reply } else { self.stacks.len().saturating_sub(1) };
            self.stacks
                .iter_mut()
                .skip(from)
                .for_each(|it| it.clone_from(&self.conversation.stack));
        }
        if let Some(uuid) = uuid {
            self.place_of.insert(uuid, self.stacks.len());
            self.stacks.push(self.conversation.stack.clone());
        }
    }

    /// `None` if the line before it is not in the log.
    fn stack_before(&self, line: &Value, stand_ins: &HashMap<String, String>) -> Option<Stack> {
        match line.get("parentUuid")? {
            Value::String(parent) => {
                let parent = stand_ins.get(parent).unwrap_or(parent);
                self.place_of.get(parent).map(|place| self.stacks[*place].clone())
            }
            _ => (self.is_linked && line["type"] == "user").then(Stack::default),
        }
    }
}

/// The result of a call that started a sub-agent names that agent.
fn agent_and_call(Line { record, .. }: &Line) -> Option<(String, String)> {
    let call = record["message"]["content"][0]["tool_use_id"].some_text();
    record["toolUseResult"]["agentId"].some_text().zip(call)
}

/// The call that started a sidechain: by its id, or else by its prompt. Without one, it stands alone.
fn holder_of(
    first_line: &Value,
    call: Option<&String>,
    threads: &[Thread],
    trace: &mut Trace,
) -> String {
    let prompt =
        messages::message(&first_line["message"], Role::User).pop().map(|message| message.text);
    let is_free =
        |span: &Span| threads.iter().all(|it| it.conversation.parent.as_ref() != Some(&span.id));
    let tools = || {
        let spans = trace.spans.iter();
        spans.filter_map(
            |span| if let Kind::Tool(tool) = &span.kind { Some((span, tool)) } else { None },
        )
    };
    let by_id = tools().find(|(_, tool)| call.is_some() && tool.call_id.as_ref() == call);
    let by_prompt = || {
        tools().find(|(span, tool)| {
            prompt.is_some()
                && tool.arguments["prompt"].as_str() == prompt.as_deref()
                && is_free(span)
        })
    };
    if let Some((span, _)) = by_id.or_else(by_prompt) {
        return span.id.clone();
    }
    let (id, name) = (trace.spans.len().to_string(), SIDECHAIN.into());
    trace.spans.push(Span { id: id.clone(), name, kind: Kind::Agent, ..Span::default() });
    id
}

fn add_line(mut line: Value, conversation: &mut Conversation, trace: &mut Trace) {
    let (time, message) = (line["timestamp"].time(), message_in(&line));
    let is_hosts = line["isMeta"] == true || line["isCompactSummary"] == true;
    let is_error = line["isApiErrorMessage"] == true;
    if line["subtype"] == "compact_boundary" {
        conversation.stack = Stack::default();
    }
    // A fork begins with a copy of its parent's lines, whose calls are not its own.
    if line["type"] == PRESERVED || line["forkedFrom"].is_object() {
        if line["type"] != PRESERVED {
            trace.note(FORKED);
        }
        let said = messages::messages(&message, Role::User);
        return said.iter().for_each(|said| trace.blobs.push(&mut conversation.stack, said));
    }
    line.get_mut("message").map(|message| message.take_first(&["content"]));
    conversation.keep_raw(trace, line);

    // Claude Code writes some replies itself, and no model is called for them.
    let is_made_up = message["model"] == "<synthetic>";
    if message["role"] == "assistant" && (is_error || !is_made_up) {
        let mut call = messages::reply(&message);
        let error = is_error.then(|| std::mem::take(&mut call.reply.text));
        if !is_made_up {
            conversation.model = message["model"].text();
        }
        let sent = conversation.stack.clone();
        let place = conversation.call(trace, call, time);
        if is_error {
            conversation.stack = sent;
        }
        trace.spans[place].error = error;
        return;
    }
    for mut said in messages::messages(&message, Role::User) {
        if conversation.stack.count == 0 && conversation.parent.is_none() {
            trace.prompt = trace.prompt.take().or_else(|| typed_command(&said.text));
        }
        let is_hosts = is_hosts || HOSTS_OPENINGS.iter().any(|it| said.text.starts_with(it));
        if is_made_up || is_hosts && said.role == Role::User {
            said.author = Author::Host;
            trace.blobs.push(&mut conversation.stack, &said);
        } else {
            conversation.add(trace, said, time);
        }
    }
}

/// A slash command is logged as markup.
fn typed_command(text: &str) -> Option<String> {
    let inside =
        |tag: &str| Some(text.split_once(&format!("<{tag}>"))?.1.split_once("</command-")?.0);
    let (name, arguments) = (inside("command-name")?, inside("command-args").unwrap_or_default());
    Some(format!("{name} {arguments}").trim().into())
}
