//! A step, before it has a path.

use std::collections::HashSet;

use passlight_trace::{
    Action, Author, End, Foreign, GroupRole, ModelInput, Problem, Source, ToolProtocol,
};
use serde_json::Value;

use crate::span::{Call, Kind, Own, Span};

pub const UNKNOWN_MODEL: &str = "unknown model";

pub struct Node {
    pub name: String,
    pub action: Action,
    /// Microseconds since 1970.
    pub start: Option<i64>,
    pub end: Option<i64>,
    pub ending: End,
    pub notes: Vec<String>,
    pub first_source: Option<Source>,
    pub children: Vec<usize>,
}

impl Node {
    pub fn of(span: &Span) -> Self {
        let (mut raw, mut seen) = (span.raw.clone(), HashSet::new());
        raw.retain(|hash| seen.insert(hash.clone()));
        let untimed = span.start.is_none() || span.end < span.start;
        let mut node = Self {
            name: span.name.clone(),
            action: Action::Span,
            start: span.start.or(span.end),
            end: span.end.filter(|_| !untimed),
            ending: End {
                error: span.error.clone().map(Problem::without_remedy),
                foreign: Some(Foreign { id: span.id.clone(), raw, untimed, unanswered: false }),
                ..End::default()
            },
            notes: Vec::new(),
            first_source: None,
            children: Vec::new(),
        };
        match &span.kind {
            Kind::Model(call) => node.make_model_call(call),
            Kind::Tool(tool) => {
                node.action = models_call(&tool.arguments);
                node.ending.result = tool.result.clone().filter(|_| span.error.is_none());
                node.foreign().unanswered = tool.unanswered;
            }
            Kind::Agent => node.action = Action::Group { role: GroupRole::Agent, number: 0 },
            Kind::Unsent(_) | Kind::Other => {}
        }
        span.own.iter().for_each(|own| node.restore(own));
        node
    }

    pub fn foreign(&mut self) -> &mut Foreign {
        self.ending.foreign.get_or_insert_default()
    }

    pub fn id(&self) -> &str {
        self.ending.foreign.as_ref().map_or("", |foreign| &foreign.id)
    }

    fn make_model_call(&mut self, Call { stack, tools, reply, cost, context_tokens, .. }: &Call) {
        self.action = Action::Model(ModelInput {
            message_count: stack.count,
            protocol: tools.as_ref().map(|_| ToolProtocol::Native),
            messages: stack.head.clone(),
            tools: tools.clone(),
            context_tokens: *context_tokens,
            bytes: Some(stack.bytes).filter(|_| stack.count > 0),
            ..ModelInput::default()
        });
        let has_failed_outright = self.ending.error.is_some() && *reply == Default::default();
        self.ending.reply = (!has_failed_outright).then(|| reply.clone());
        self.ending.refused =
            has_failed_outright && self.ending.error.iter().any(|error| is_a_refusal(&error.cause));
        self.ending.cost = cost.filter(|cost| *cost >= 0.0);
        if self.name.is_empty() {
            self.name = UNKNOWN_MODEL.into();
        }
        if stack.count == 0 && reply.to_message().bytes() == 0 {
            self.notes.push("The trace holds neither this call's messages nor its reply.".into());
        }
    }

    fn restore(&mut self, own: &Own) {
        match (&mut self.action, &own.action) {
            (Action::Tool { decided_by, .. }, Some(Action::Tool { decided_by: own, .. })) => {
                *decided_by = *own
            }
            // A file may name blobs that it does not have.
            (_, None | Some(Action::Model(_))) => {}
            (action, Some(own)) => *action = own.clone(),
        }
        self.ending.result = own.result.clone().or(self.ending.result.take());
        (self.name, self.notes) = (own.name.clone(), own.notes.clone());
        self.first_source = own.source.filter(|source| *source != Source::Imported);
        let foreign = self.foreign();
        (foreign.untimed, foreign.unanswered) = (own.untimed, own.unanswered);
    }
}

/// A call of a tool is taken to be the model's wish, until the trace shows otherwise.
pub fn models_call(arguments: &Value) -> Action {
    Action::Tool { arguments: arguments.clone(), decided_by: Author::Model, links: Vec::new() }
}

/// Whether a server turned the request away before a model read it. A timeout says nothing of that.
fn is_a_refusal(error: &str) -> bool {
    const STATUSES: [&str; 8] = ["400", "401", "402", "403", "404", "413", "422", "429"];
    const NAMES: [&str; 5] =
        ["ratelimit", "toomanyrequests", "authenticationerror", "badrequest", "invalidrequest"];
    let words = Vec::from_iter(error.split(|sign: char| !sign.is_alphanumeric()));
    let run_together = words.concat().to_lowercase();
    let has_status =
        words.iter().any(|word| STATUSES.contains(word)) && !run_together.contains("time");
    has_status || NAMES.iter().any(|name| run_together.contains(name))
}
