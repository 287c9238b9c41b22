//! Makes each model call a pass, with the tool calls that it asked for.
//!
//! A call is a step as soon as a reply asks for it. A span then tells how it went,
//! or else the next call's messages do.

use std::collections::{HashMap, HashSet};

use passlight_trace::{
    Action, Author, End, GroupRole, Hash, Message, Problem, Reply, Role, ToolCall,
};

use super::node::{Node, models_call};
use super::tree::Tree;
use crate::json::Loose;
use crate::messages::outcome;
use crate::span::{Blobs, Call, Kind, Span, Stack, ToolUse};

/// How many open requests a tool's span is held against.
const REQUESTS_TO_TRY: usize = 256;

pub struct Layout {
    /// The last one is the run.
    pub nodes: Vec<Node>,
    pub prompt: String,
}

/// A call that a reply has asked for.
struct Request {
    call: ToolCall,
    node: usize,
    pass: usize,
    holder: usize,
    has_span: bool,
}

/// What has happened so far directly inside one holder.
#[derive(Default)]
struct Thread {
    /// The latest pass, and its model call.
    latest: Option<(usize, usize)>,
    /// The stack that it was sent.
    head: Option<Hash>,
    has_run_tools: bool,
}

/// What a stack has that no call has been sent before.
struct Unseen {
    /// The messages after its last reply.
    added: Vec<Message>,
    last_reply: Option<Message>,
    /// The part that has been sent.
    base: Option<Hash>,
}

struct Builder<'a> {
    blobs: &'a Blobs,
    /// One for each span, then one for the run, then those that no span stands for.
    nodes: Vec<Node>,
    threads: HashMap<usize, Thread>,
    requests: Vec<Request>,
    seen: HashSet<&'a Hash>,
    /// The stacks that have been sent.
    heads: HashSet<Hash>,
    prompt: Option<String>,
}

impl Layout {
    pub fn of(Tree { spans, holders, .. }: Tree, blobs: &Blobs) -> Self {
        let run = spans.len();
        let nodes = spans.iter().chain([&Span::default()]).map(Node::of).collect();
        let (threads, requests, seen, heads, prompt) = Default::default();
        let mut builder = Builder { blobs, nodes, threads, requests, seen, heads, prompt };
        for (node, (span, holder)) in spans.into_iter().zip(holders).enumerate() {
            let holder = holder.unwrap_or(run);
            match span.kind {
                // Our own export has its passes already.
                _ if span.own.is_some() => builder.nodes[holder].children.push(node),
                Kind::Model(call) => builder.add_call(node, *call, holder),
                Kind::Tool(tool) => builder.add_tool(node, &tool, holder),
                Kind::Unsent(stack) => builder.read_stack(&stack, holder),
                Kind::Agent => builder.nodes[holder].children.push(node),
                Kind::Other => builder.add_other(node, holder),
            }
        }
        let Builder { mut nodes, prompt, .. } = builder;
        let children = std::mem::take(&mut nodes[run].children);
        nodes.push(Node { children, ..Node::of(&Span::default()) });
        Self { nodes, prompt: prompt.unwrap_or_default() }
    }
}

impl<'a> Builder<'a> {
    fn add_call(&mut self, node: usize, call: Call, holder: usize) {
        self.read_stack(&call.stack, holder);
        let id = format!("pass {}", self.nodes[node].id());
        let pass =
            self.add_new(holder, id, "pass", Action::Group { role: GroupRole::Pass, number: 0 });
        self.nodes[pass].children.push(node);
        self.heads.extend(call.stack.head.clone());
        self.threads.insert(
            holder,
            Thread { latest: Some((pass, node)), head: call.stack.head, has_run_tools: false },
        );
        self.request(call.reply.tool_calls, pass, holder);
        call.served.into_iter().for_each(|result| _ = self.answer(&result, holder));
    }

    fn request(&mut self, calls: Vec<ToolCall>, pass: usize, holder: usize) {
        for (call, number) in calls.into_iter().zip(1..) {
            let id = format!("{} call {number}", self.nodes[pass].id());
            let node = self.add_new(pass, id, &call.name, models_call(&call.arguments));
            self.nodes[node].foreign().unanswered = true;
            self.requests.push(Request { call, node, pass, holder, has_span: false });
        }
    }

    fn add_tool(&mut self, node: usize, tool: &ToolUse, holder: usize) {
        let thread = self.threads.entry(holder).or_default();
        thread.has_run_tools = true;
        let latest = thread.latest;
        let Some(place) = self.request_for(&self.nodes[node].name, tool) else {
            // The model may have written it as code, or the trace may lack the reply.
            let is_named =
                |reply: &Reply| reply.text.contains(&format!("{}(", self.nodes[node].name));
            let asked_in = latest.filter(|(_, model)| {
                tool.call_id.is_some()
                    || self.nodes[*model].ending.reply.as_ref().is_some_and(is_named)
            });
            if let (None, Action::Tool { decided_by, .. }) =
                (asked_in, &mut self.nodes[node].action)
            {
                *decided_by = Author::Host;
                self.nodes[node].notes.push("No reply in the trace asks for this call.".into());
            }
            return self.nodes[asked_in.map_or(holder, |(pass, _)| pass)].children.push(node);
        };
        let request = &mut self.requests[place];
        let stand_in = std::mem::replace(&mut request.node, node);
        request.has_span = true;
        // A span may have its arguments only as Python writes them.
        if let Action::Tool { arguments, .. } = &mut self.nodes[node].action
            && (!arguments.is_object()
                || arguments["args"].is_array() && !request.call.arguments["args"].is_array())
        {
            *arguments = request.call.arguments.clone();
        }
        let siblings = &mut self.nodes[request.pass].children;
        if request.holder == holder {
            siblings.iter_mut().filter(|child| **child == stand_in).for_each(|child| *child = node);
        } else {
            siblings.retain(|child| *child != stand_in);
            self.nodes[holder].children.push(node);
        }
    }

    /// One that comes between a reply and its tools is part of their pass.
    fn add_other(&mut self, node: usize, holder: usize) {
        let pass = self.threads.get(&holder).and_then(|thread| thread.latest).map(|(pass, _)| pass);
        let of_pass = self.requests.iter().rev().take_while(|request| Some(request.pass) == pass);
        let Some(next) = of_pass.filter(|request| !request.has_span).last() else {
            return self.nodes[holder].children.push(node);
        };
        let siblings = &mut self.nodes[next.pass].children;
        siblings.insert(
            siblings.iter().position(|child| *child == next.node).unwrap_or(siblings.len()),
            node,
        );
    }

    /// By its id, or else by its name. Ids are reused, so the latest pass comes first.
    fn request_for(&self, name: &str, tool: &ToolUse) -> Option<usize> {
        let recent = self.requests.iter().enumerate().rev().take(REQUESTS_TO_TRY);
        let open = recent.filter(|(_, request)| !request.has_span);
        let has_id = |request: &Request| tool.call_id.as_ref() == Some(&request.call.id);
        let fitting = open.filter(|(_, request)| has_id(request) || request.call.name == name);
        let fit = |(place, request): &(usize, &Request)| {
            let has_arguments = request.call.arguments == tool.arguments;
            (has_id(request), request.pass, has_arguments, std::cmp::Reverse(*place))
        };
        fitting.max_by_key(fit).map(|(place, _)| place)
    }

    /// Reads the messages that have been added since the model last spoke.
    fn read_stack(&mut self, stack: &Stack, holder: usize) {
        let Unseen { mut added, last_reply, base } = self.unseen(stack);
        let thread = self.threads.entry(holder).or_default();
        let (latest, has_run_tools) = (thread.latest, thread.has_run_tools);
        // Two agents may take turns with no span to tell them apart. One's stack says nothing of the other's calls.
        let is_anothers =
            base != thread.head && base.is_some_and(|base| self.heads.contains(&base));
        if let (Some((pass, model)), Some(said), false) =
            (latest, last_reply, has_run_tools || is_anothers)
        {
            // A reply's calls may show only when it is sent back.
            let lacks_them = self.nodes[model].ending.reply.as_ref().is_none_or(|reply| {
                reply.tool_calls.is_empty() && (reply.text.is_empty() || reply.text == said.text)
            });
            if lacks_them {
                self.request(said.tool_calls, pass, holder);
            }
        }
        let first_prompt = added
            .iter()
            .rposition(|message| message.author == Author::You)
            .filter(|_| self.prompt.is_none());
        if let Some(place) = first_prompt {
            self.prompt = Some(added[place].text.clone());
        }
        if latest.is_none() {
            // These are the prompt and its context. Only images need a step to be seen.
            added.retain(|message| !message.images.is_empty() && message.role == Role::User);
        }
        for message in added.into_iter().filter(|message| message.role != Role::System) {
            let is_observation =
                message.author == Author::Tool || message.text.starts_with("Observation:");
            let may_answer = !is_anothers || message.call_id.is_some();
            if is_observation && may_answer && (self.answer(&message, holder) || has_run_tools) {
                continue;
            }
            let id = format!("message {} {}", stack.count, self.nodes[holder].children.len());
            let Message { text, images, author, .. } = message;
            match author {
                _ if is_observation => {
                    self.add_new(holder, id, "Observation", Action::Host { text })
                }
                Author::Host => self.add_new(holder, id, "Adds a message", Action::Host { text }),
                _ => self.add_new(holder, id, "user", Action::User { text, images }),
            };
        }
    }

    fn unseen(&mut self, stack: &Stack) -> Unseen {
        let (mut added, mut last_reply, mut head) = (Vec::new(), None, stack.head.as_ref());
        while let Some(blob) = head.and_then(|hash| self.blobs.get(hash))
            && self.seen.insert(&blob.hash)
        {
            match last_reply.is_none().then(|| serde_json::from_str::<Message>(&blob.body)) {
                Some(Ok(message)) if message.role == Role::Assistant => last_reply = Some(message),
                Some(Ok(message)) => added.push(message),
                _ => {}
            }
            head = blob.previous.as_ref();
        }
        added.reverse();
        Unseen { added, last_reply, base: head.cloned() }
    }

    /// Gives a result to its call, unless a span has. Returns whether there is such a call.
    fn answer(&mut self, result: &Message, holder: usize) -> bool {
        let pass = self.threads.get(&holder).and_then(|thread| thread.latest).map(|(pass, _)| pass);
        let is_open = |request: &&Request| {
            let End { result, error, .. } = &self.nodes[request.node].ending;
            result.is_none() && error.is_none()
        };
        let recent = &self.requests[self.requests.len().saturating_sub(REQUESTS_TO_TRY)..];
        let by_id =
            recent.iter().rfind(|request| result.call_id.as_ref() == Some(&request.call.id));
        let by_order = || recent.iter().filter(is_open).find(|request| Some(request.pass) == pass);
        let Some(request) = by_id.or_else(by_order) else { return false };
        if is_open(&request) {
            let node = request.node;
            self.nodes[node].foreign().unanswered = false;
            match outcome(result.clone()) {
                Ok(value) => self.nodes[node].ending.result = Some(value),
                Err(error) => self.nodes[node].ending.error = Some(Problem::without_remedy(error)),
            }
        } else if self.nodes[request.node].ending.error.is_some() || result.failed {
            let node = &mut self.nodes[request.node];
            let recorded = node.ending.error.as_ref().map(|error| error.cause.clone());
            let recorded = recorded.or(node.ending.result.as_ref().map(Loose::text));
            let note = format!("The model was told: {}", result.text);
            if recorded.is_none_or(|it| !it.contains(result.text.trim()))
                && !node.notes.contains(&note)
            {
                node.notes.push(note);
            }
        }
        true
    }

    fn add_new(&mut self, holder: usize, id: String, name: &str, action: Action) -> usize {
        let node = self.nodes.len();
        self.nodes
            .push(Node { action, ..Node::of(&Span { id, name: name.into(), ..Span::default() }) });
        self.nodes[holder].children.push(node);
        node
    }
}
