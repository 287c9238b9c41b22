//! Makes spans of a log that has only messages, one after another.

use passlight_trace::{Author, Hash, Message, Role};
use serde_json::Value;

use crate::messages::{as_reply, outcome};
use crate::span::{Call, Kind, Span, Stack, ToolUse, Trace};

pub const REBUILT: &str = "The log holds no requests. What a model saw is put together from the \
    messages before its call, and may lack the system prompt, the tools and what the host trimmed.";
pub const TIMED_BY_LINES: &str =
    "Durations are the time between log entries, so a tool's includes any wait for approval.";

pub const REWOUND: &str = "The session was rewound. Its abandoned calls are shown and counted, \
    and later calls were not sent their messages.";

pub const FORKED: &str = "This session is a fork. The history that it copied from its parent is in \
    what each call was sent, and is not counted as calls.";

#[derive(Default)]
pub struct Conversation {
    /// The span that it runs inside, if it is a sub-agent's.
    pub parent: Option<String>,
    pub model: String,
    pub tools: Option<Hash>,
    pub stack: Stack,
    /// When the latest entry was written.
    pub clock: Option<i64>,
    /// The spans of the calls that wait for a result.
    waiting: Vec<usize>,
    /// How many of those are from before the latest reply.
    overdue: usize,
    /// For the next span.
    raw: Vec<Hash>,
}

impl Conversation {
    /// Keeps what else an entry says, with the step that it leads to.
    pub fn keep_raw(&mut self, trace: &mut Trace, record: Value) {
        self.raw.extend(trace.blobs.raw(record));
    }

    pub fn add(&mut self, trace: &mut Trace, message: Message, time: Option<i64>) {
        match message.role {
            Role::Assistant => {
                self.call(trace, Call { reply: as_reply(message), ..Call::default() }, time);
            }
            Role::Tool => self.answer(trace, message, time),
            Role::System | Role::User => trace.blobs.push(&mut self.stack, &message),
        }
        self.clock = time.or(self.clock);
    }

    /// A model call that ended at `time`. Returns the place of its span.
    pub fn call(&mut self, trace: &mut Trace, mut call: Call, time: Option<i64>) -> usize {
        let (reply, served) = (call.reply.to_message(), std::mem::take(&mut call.served));
        let call = Call { stack: self.stack.clone(), tools: self.tools.clone(), ..call };
        let (name, raw) = (self.model.clone(), std::mem::take(&mut self.raw));
        let kind = Kind::Model(call.into());
        let span = Span { name, start: self.clock, end: time, raw, kind, ..Span::default() };
        let place = self.push(trace, span);
        trace.blobs.push(&mut self.stack, &reply);
        self.overdue = self.waiting.len();
        for call in reply.tool_calls {
            let call_id = Some(call.id).filter(|id| !id.is_empty());
            let tool =
                ToolUse { call_id, arguments: call.arguments, result: None, unanswered: true };
            let kind = Kind::Tool(tool);
            let place =
                self.push(trace, Span { name: call.name, start: time, kind, ..Span::default() });
            self.waiting.push(place);
        }
        served.into_iter().for_each(|result| self.answer(trace, result, None));
        self.clock = time.or(self.clock);
        place
    }

    /// What has been said since `earlier` stays a part of the run, and is sent to no later call.
    pub fn go_back_to(&mut self, earlier: Stack, trace: &mut Trace) {
        let abandoned = std::mem::replace(&mut self.stack, earlier);
        self.push(trace, Span { kind: Kind::Unsent(abandoned), ..Span::default() });
    }

    pub fn end(mut self, trace: &mut Trace) {
        trace.raw.append(&mut self.raw);
        self.push(trace, Span { kind: Kind::Unsent(self.stack.clone()), ..Span::default() });
    }

    fn answer(&mut self, trace: &mut Trace, mut result: Message, time: Option<i64>) {
        let id_of = |place: &usize| match &trace.spans[*place].kind {
            Kind::Tool(tool) => tool.call_id.clone(),
            _ => None,
        };
        // Ids are reused, so the latest reply's calls come first. Without an id, they go by order.
        let mut latest = self.overdue..self.waiting.len();
        let id_at = |at: &usize| id_of(&self.waiting[*at]);
        let mut all = latest.clone().chain((0..self.overdue).rev());
        let by_id = all.find(|at| result.call_id.is_some() && id_at(at) == result.call_id);
        let by_order = || latest.find(|at| result.call_id.is_none() || id_at(at).is_none());
        let Some(at) = by_id.or_else(by_order) else {
            let stray = Message { role: Role::User, author: Author::Tool, call_id: None, ..result };
            return trace.blobs.push(&mut self.stack, &stray);
        };
        self.overdue -= usize::from(at < self.overdue);
        let place = self.waiting.remove(at);
        result.call_id = id_of(&place);
        trace.blobs.push(&mut self.stack, &result);
        let span = &mut trace.spans[place];
        span.end = time;
        span.raw.append(&mut self.raw);
        if let Kind::Tool(tool) = &mut span.kind {
            tool.unanswered = false;
            tool.result = outcome(result).map_err(|error| span.error = Some(error)).ok();
        }
    }

    fn push(&self, trace: &mut Trace, span: Span) -> usize {
        let place = trace.spans.len();
        trace.spans.push(Span { id: place.to_string(), parent: self.parent.clone(), ..span });
        place
    }
}
