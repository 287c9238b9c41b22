//! Codex's session logs. No record stands for a model call, so each new token count is taken for one.

use itertools::chain;
use passlight_trace::{Author, Message, Reply, Role, Usage};
use serde_json::Value;

use super::codex_fork::ParentsHistory;
use super::conversation::{Conversation, FORKED, REBUILT, REWOUND, TIMED_BY_LINES};
use super::{Reader, as_one_log};
use crate::file::pile::Pieces;
use crate::json::Loose;
use crate::messages::{self, as_reply};
use crate::span::{Call, Kind, Stack, Trace};
use crate::usage::usage;

const HOSTS_OPENINGS: [&str; 4] =
    ["<environment_context>", "<user_instructions>", "# AGENTS.md", "<turn_aborted>"];
/// These repeat items.
const ECHOES: [&str; 4] = ["user_message", "agent_message", "agent_reasoning", "token_count"];

pub const READER: Reader = Reader {
    recognises: |record| {
        record.has("payload")
            && ["session_meta", "response_item", "turn_context"]
                .contains(&record.first(&["type"]).word())
    },
    sort: as_one_log,
    read,
    is_log: true,
};

enum Entry {
    Said(Message),
    Count(Usage, Option<u64>),
    Model(String),
    Compacted,
    /// A message that no call of this session wrote or answered: a fork's copy, or what a compaction kept.
    Kept(Message),
    /// How many of the user's turns were taken back.
    RolledBack(usize),
    Raw(Value),
}

/// The model call that is being put together.
#[derive(Default)]
struct Open {
    reply: Option<Message>,
    count: Option<(Usage, Option<u64>)>,
    ended: Option<i64>,
    results: Vec<(Message, Option<i64>)>,
}

fn read(_: &str, pieces: Pieces) -> Trace {
    let mut trace = Trace { agent: Some("Codex".into()), is_a_session: true, ..Trace::of("codex") };
    let (mut entries, mut total) = (Vec::new(), Usage::default());
    let mut copy = ParentsHistory::default();
    for line in pieces.map(|piece| piece.record) {
        trace.mark(&line);
        let (time, is_copied) = (line["timestamp"].time(), copy.holds(&line));
        // The copy has the parent's own heading too, with the same system prompt.
        if is_copied && line["type"] == "session_meta" {
            continue;
        }
        for entry in entries_of(line, &mut total, &mut trace) {
            match entry {
                Entry::Count(..) if is_copied => trace.note(FORKED),
                Entry::Said(said) if is_copied => entries.push((Entry::Kept(said), time)),
                entry => entries.push((entry, time)),
            }
        }
    }
    // Some versions write a call's count before its reply, and some write none.
    let first_count = entries.iter().position(|(entry, _)| matches!(entry, Entry::Count(..)));
    let first_reply = entries
        .iter()
        .position(|(entry, _)| matches!(entry, Entry::Said(said) if said.role == Role::Assistant));
    let counts_lead = first_count.is_some() && first_count < first_reply;

    let (mut conversation, mut open) = (Conversation::default(), Open::default());
    // The stack as it was before each of the user's turns.
    let mut turns: Vec<Stack> = Vec::new();
    for (entry, time) in entries {
        let ends_the_call = match &entry {
            Entry::Count(..) => counts_lead,
            Entry::Said(said) if said.role == Role::Assistant => {
                first_count.is_none() && !open.results.is_empty()
            }
            Entry::Said(said) => said.role != Role::Tool && open.reply.is_some(),
            Entry::Compacted | Entry::RolledBack(_) => open.reply.is_some(),
            _ => false,
        };
        if ends_the_call {
            open.close(&mut conversation, &mut trace);
        }
        if matches!(&entry, Entry::Said(said) | Entry::Kept(said) if said.author == Author::You) {
            turns.push(conversation.stack.clone());
        }
        match entry {
            Entry::Said(said) if said.role == Role::Assistant => {
                messages::append(open.reply.get_or_insert_with(|| Message::assistant("")), said);
                open.ended = time;
            }
            Entry::Said(result) if open.reply.is_some() => open.results.push((result, time)),
            Entry::Said(said) => conversation.add(&mut trace, said, time),
            Entry::Count(usage, context_tokens) => {
                open.count = Some((usage, context_tokens));
                open.ended = open.ended.or(time);
                if !counts_lead {
                    open.close(&mut conversation, &mut trace);
                }
            }
            Entry::Model(name) => conversation.model = name,
            Entry::Compacted => conversation.stack = Stack::default(),
            Entry::Kept(said) => {
                trace.blobs.push(&mut conversation.stack, &said);
                conversation.clock = time.or(conversation.clock);
            }
            Entry::RolledBack(count) => {
                if let Some(stack) = turns.drain(turns.len().saturating_sub(count)..).next() {
                    trace.note(REWOUND);
                    conversation.go_back_to(stack, &mut trace);
                }
            }
            Entry::Raw(record) => conversation.keep_raw(&mut trace, record),
        }
    }
    open.close(&mut conversation, &mut trace);
    conversation.end(&mut trace);
    // The provider runs a search itself, and the log never has its result.
    for span in trace.spans.iter_mut().filter(|span| span.name == "web_search") {
        if let Kind::Tool(tool) = &mut span.kind {
            tool.unanswered = false;
        }
    }
    [REBUILT, TIMED_BY_LINES].into_iter().for_each(|note| trace.note(note));
    trace
}

fn entries_of(mut line: Value, total: &mut Usage, trace: &mut Trace) -> Vec<Entry> {
    let payload = &line["payload"];
    match (line["type"].word(), payload["type"].word()) {
        ("session_meta", _) => {
            let system = payload["base_instructions"]["text"].some_text();
            line.get_mut("payload").map(|payload| payload.take_first(&["base_instructions"]));
            trace.keep_raw(line);
            system.map(|text| Entry::Said(Message::system(text))).into_iter().collect()
        }
        ("turn_context", _) => {
            vec![Entry::Model(payload["model"].text()), Entry::Raw(payload.clone())]
        }
        ("compacted", _) => {
            let summary =
                payload["message"].some_text().map(|text| Entry::Said(Message::from_host(text)));
            let history = messages::messages(&payload["replacement_history"], Role::User);
            let summary = summary.filter(|_| history.is_empty());
            let kept =
                history.into_iter().map(|it| Entry::Kept(Message { author: Author::Host, ..it }));
            chain!([Entry::Compacted], kept, summary, [Entry::Raw(line)]).collect()
        }
        ("event_msg", "thread_rolled_back") => {
            let turns = payload["num_turns"].count().unwrap_or(0);
            vec![Entry::RolledBack(turns as usize), Entry::Raw(line)]
        }
        ("event_msg", "token_count") => count_in(&payload["info"], total).into_iter().collect(),
        ("event_msg", kind) if ECHOES.contains(&kind) => Vec::new(),
        ("response_item", kind)
            if ["message", "reasoning"].contains(&kind) || kind.contains("_call") =>
        {
            messages::messages(payload, Role::User)
                .into_iter()
                .map(|said| Entry::Said(as_it_was_meant(said)))
                .collect()
        }
        _ => vec![Entry::Raw(line)],
    }
}

/// Counts repeat, and are running totals.
fn count_in(info: &Value, total: &mut Usage) -> Option<Entry> {
    let now = usage(&info["total_token_usage"]);
    if now.input_tokens.unwrap_or(0) == 0 || now == *total {
        return None;
    }
    let before = std::mem::replace(total, now);
    let more = |now: Option<u64>, before: Option<u64>| now?.checked_sub(before.unwrap_or(0));
    let own = Some(usage(&info["last_token_usage"])).filter(|own| own.input_tokens.is_some());
    let own = own.unwrap_or(Usage {
        input_tokens: more(now.input_tokens, before.input_tokens),
        cached_tokens: more(now.cached_tokens, before.cached_tokens),
        output_tokens: more(now.output_tokens, before.output_tokens),
    });
    Some(Entry::Count(own, info["model_context_window"].count()))
}

/// Only their words tell the host's messages from the user's, and a failed command from another.
fn as_it_was_meant(mut message: Message) -> Message {
    if message.role == Role::User
        && HOSTS_OPENINGS.iter().any(|start| message.text.starts_with(start))
    {
        message.author = Author::Host;
    }
    if message.role == Role::Tool {
        let stated = message.text.lines().take(4).find_map(|line| {
            ["Exit code: ", "Process exited with code "]
                .iter()
                .find_map(|start| line.strip_prefix(start)?.parse().ok())
        });
        let code = stated.or_else(|| {
            Value::from(message.text.as_str()).decoded()["metadata"]["exit_code"].as_i64()
        });
        message.failed = code.is_some_and(|code| code != 0);
    }
    message
}

impl Open {
    fn close(&mut self, conversation: &mut Conversation, trace: &mut Trace) {
        let Self { reply, count, ended, results } = std::mem::take(self);
        if reply.is_some() || count.is_some() {
            let (usage, context_tokens) = count.unwrap_or_default();
            let reply = Reply { usage, ..reply.map(as_reply).unwrap_or_default() };
            conversation.call(trace, Call { reply, context_tokens, ..Call::default() }, ended);
        }
        results.into_iter().for_each(|(result, time)| conversation.add(trace, result, time));
    }
}
