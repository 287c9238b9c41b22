//! Puts a reply together as it arrives, in the same way for every kind of model.

mod think_tags;

use passlight_trace::{Problem, Reply, ReplyToken, Result, Sealed, ToolCall, Usage};
use serde_json::{Value, json};

use self::think_tags::ThinkTags;
use crate::{Activity, Failure, Progress, Report, new_call_id};

/// No model writes this much in one reply unless it is stuck.
const LONGEST_TEXT: usize = 4 << 20;

/// How the model says that its reply ended.
#[derive(Debug, Clone, PartialEq)]
pub enum Ending {
    /// With or without tool calls: providers are not reliable about which.
    Done,
    CutOff,
    /// In the provider's words.
    Refused(String),
    /// For any other reason, in the provider's words.
    Abandoned(String),
}

pub struct Gathering<'a> {
    pub usage: Usage,
    pub ending: Option<Ending>,
    pub sealed: Option<Sealed>,
    pub tokens: Vec<ReplyToken>,
    /// Whether the stream has sent its last event, so that nothing more is waited for.
    pub is_over: bool,
    /// Whether anything has come that is a reply in this API.
    has_begun: bool,
    /// Reasoning that came in a field of its own.
    reasoning: String,
    text: ThinkTags,
    calls: Vec<ToolCall>,
    report: Report<'a>,
}

impl<'a> Gathering<'a> {
    pub fn new(report: Report<'a>) -> Self {
        let (usage, ending, sealed, reasoning, text, calls) = Default::default();
        Self {
            usage,
            ending,
            sealed,
            tokens: Vec::new(),
            is_over: false,
            has_begun: false,
            reasoning,
            text,
            calls,
            report,
        }
    }

    /// For a model whose prompt has opened the `<think>` tag for it.
    pub fn begin_inside_think_tags(&mut self) {
        self.text.add("<think>", self.report);
    }

    pub fn begin(&mut self) {
        if !std::mem::replace(&mut self.has_begun, true) {
            (self.report)(Progress::Activity(Activity::Writing));
        }
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    pub fn say(&mut self, more: &str) {
        self.text.add(&more[..more.floor_char_boundary(LONGEST_TEXT + 4)], self.report);
    }

    pub fn think(&mut self, more: &str) {
        if !more.is_empty() {
            let more = &more[..more.floor_char_boundary(LONGEST_TEXT + 4)];
            self.reasoning.push_str(more);
            (self.report)(Progress::Reasoning(more.into()));
        }
    }

    /// `arguments` may be an object, JSON inside a string, or nothing.
    pub fn call(&mut self, id: &str, name: &str, arguments: &Value) -> &ToolCall {
        let arguments = match arguments {
            Value::String(json) if json.trim().is_empty() => json!({}),
            Value::String(json) => serde_json::from_str(json).unwrap_or_else(|_| arguments.clone()),
            other => other.clone(),
        };
        let arguments = if arguments.is_null() { json!({}) } else { arguments };
        // A result finds its call by the id, so no two calls may share one.
        let is_usable = !id.is_empty() && self.calls.iter().all(|call| call.id != id);
        let id = if is_usable { id.into() } else { new_call_id() };
        self.calls.push_mut(ToolCall { id, name: name.into(), arguments })
    }

    /// Takes in what a server would not accept as a call, so that the model can hear what is wrong with it.
    pub fn take_failed_call(&mut self, written: &str) {
        let object = written.find('{').map(|start| &written[start..]).unwrap_or_default();
        let first = serde_json::Deserializer::from_str(object).into_iter::<Value>().next();
        let value = first.and_then(Result::ok).unwrap_or_else(|| written.into());
        let is_in_name = |sign: char| sign.is_alphanumeric() || "_-.".contains(sign);
        let name_after = |mark| {
            let rest = written.split_once(mark)?.1.trim_start_matches([':', ' ', '"']);
            rest.split(|sign| !is_in_name(sign)).next()
        };
        match (name_after("<function="), name_after("\"name\"")) {
            (Some(name), _) => _ = self.call("", name, &value),
            (None, Some(name)) => {
                let arguments = value.get("arguments").or(value.get("parameters"));
                self.call("", name, arguments.unwrap_or(&value));
            }
            (None, None) if self.text.is_empty() => self.say(written),
            (None, None) => {}
        }
        self.ending = Some(Ending::Done);
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.reasoning.is_empty() && self.calls.is_empty()
    }

    /// The reasoning, the text and the calls, run together.
    pub fn all_words(&self) -> String {
        let (thought, text) = self.text.whole();
        format!("{}{thought}{text}{}", self.reasoning, json!(self.calls))
    }

    pub fn check_size(&self) -> Result<()> {
        let size = self.text.len() + self.reasoning.len();
        if size > LONGEST_TEXT { Err(too_large(LONGEST_TEXT)) } else { Ok(()) }
    }

    /// A reply that does not say how it ended may be missing its end.
    pub fn finish(mut self) -> Result<Reply, Failure> {
        let problem = match self.ending.take() {
            Some(Ending::Done) => return Ok(self.into_reply()),
            Some(Ending::CutOff) => return Ok(Reply { cut_off: true, ..self.into_reply() }),
            Some(Ending::Refused(words)) => Problem::new(
                format!("The model or its provider refused: {}", as_sentence(&words)),
                "Reword the prompt, or choose another model.",
            ),
            Some(Ending::Abandoned(words)) => Problem::new(
                format!("The provider gave up on the reply: {}", as_sentence(&words)),
                "Try again, or choose another model.",
            ),
            None => Problem::new("The reply broke off before its end.", "Try again."),
        };
        Err(self.fail(problem))
    }

    /// Keeps what had arrived.
    pub fn fail(self, problem: Problem) -> Failure {
        let has_any = !self.is_empty() || self.usage != Usage::default();
        Failure { partial: has_any.then(|| Box::new(self.into_reply())), ..problem.into() }
    }

    fn into_reply(self) -> Reply {
        let (thought, text) = self.text.whole();
        let Self { mut usage, sealed, calls: tool_calls, .. } = self;
        // No prompt is empty: a server that does not count fills in zeros.
        if usage.input_tokens == Some(0) {
            usage = Usage {
                output_tokens: usage.output_tokens.filter(|&count| count > 0),
                ..Usage::default()
            };
        }
        let reasoning = self.reasoning + thought;
        Reply { text: text.into(), reasoning, tool_calls, usage, sealed, ..Reply::default() }
    }
}

pub fn too_large(limit: usize) -> Problem {
    Problem::new(
        format!("The reply is too large: it passed {} MB.", limit >> 20),
        "The model may be repeating itself. Try again, or limit its replies on the server.",
    )
}

pub fn as_sentence(words: &str) -> String {
    let words = words.trim();
    if words.ends_with(['.', '!', '?']) { words.into() } else { format!("{words}.") }
}
