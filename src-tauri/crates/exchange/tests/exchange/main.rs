//! Imports small traces that are written here, and exports runs.
#![allow(clippy::unwrap_used)]

mod agents;
mod codex;
mod conventions;
mod exports;
mod files;
mod growth;
mod library;
mod logs;
mod lookalikes;
mod platforms;
mod secrets;
mod sessions;
mod shapes;
mod spans;

use passlight_exchange::{Change, FileReport, Monitor, Progress, import};
use passlight_trace::{Action, GroupRole, Page, Run, Step, Store};
use serde_json::{Value, json};

const START: u64 = 1_750_000_000;

struct Library(Store);

struct Unwatched;

impl Monitor for Unwatched {
    fn report(&self, _: Progress) {}

    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Library {
    fn new() -> Self {
        Self(Store::in_memory().unwrap())
    }

    /// With one run.
    #[track_caller]
    fn of(file: impl ToString) -> Self {
        let library = Self::new();
        assert_eq!(library.add(file), [Change::Added]);
        library
    }

    fn import(&self, bytes: &[u8]) -> FileReport {
        import(&self.0, Some("trace"), bytes, &Unwatched)
    }

    #[track_caller]
    fn add(&self, file: impl ToString) -> Vec<Change> {
        let report = self.import(file.to_string().as_bytes());
        assert_eq!((report.error, report.warnings), (None, Vec::new()));
        report.runs.iter().map(|run| run.change).collect()
    }

    fn runs(&self) -> Vec<Run> {
        self.0.runs(&Page::all()).unwrap()
    }

    /// The newest.
    fn run(&self) -> Run {
        self.runs().remove(0)
    }

    fn steps(&self) -> Vec<Step> {
        self.0.steps(&self.run().id).unwrap()
    }

    fn format(&self) -> String {
        self.run().setup.imported.unwrap().format
    }

    /// Model calls, tool calls, and tokens in and out.
    fn counts(&self) -> Value {
        let totals = self.run().totals;
        json!([totals.model_calls, totals.tool_calls, totals.input_tokens, totals.output_tokens])
    }

    /// A line for each step but the passes.
    fn story(&self) -> Vec<String> {
        self.steps()
            .iter()
            .filter_map(|step| Some(format!("{} {}", step.path, line_of(step)?).trim().into()))
            .collect()
    }

    /// The role and text of each message that a call was sent.
    fn stack(&self, path: &str) -> Vec<String> {
        let messages = self.0.model_call(&self.run().id, &path.into()).unwrap().messages;
        messages
            .iter()
            .map(|message| format!("{}: {}", message.role.name(), message.text).trim().into())
            .collect()
    }

    fn raw(&self, path: &str) -> String {
        let step = self.steps().into_iter().find(|step| step.path.as_str() == path);
        let hashes = step.map_or_else(
            || self.run().setup.imported.unwrap().raw,
            |step| step.foreign.unwrap().raw,
        );
        json!(self.0.raw(&self.run().id, &hashes).unwrap()).to_string()
    }
}

fn line_of(step: &Step) -> Option<String> {
    let outcome = match (&step.result, &step.error) {
        (_, Some(error)) => format!(" fails: {error}"),
        (Some(result), _) => format!(" = {result}"),
        _ if step.is_unanswered() => " unanswered".into(),
        _ => String::new(),
    };
    let what = match &step.action {
        Action::Group { role: GroupRole::Pass, .. } => return None,
        Action::Model(_) => {
            format!("{}: {}", step.name, step.reply.as_ref().map_or("", |reply| &reply.text))
        }
        Action::Tool { arguments, .. } => format!("{} {arguments}", step.name),
        Action::User { text, .. } | Action::Host { text } => format!("{}: {text}", step.name),
        _ => step.name.clone(),
    };
    Some(format!("{}{outcome}", what.trim()).replace('"', "'"))
}

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

/// A flat span that starts `from` seconds in. Ids are small numbers, and parent 0 is none.
fn span(id: u64, parent: u64, name: &str, (from, to): (u64, u64), attributes: Value) -> Value {
    json!({
        "trace_id": "ab".repeat(16), "span_id": format!("{id:016x}"), "parent_span_id": format!("{parent:016x}"),
        "name": name, "start_time": (START + from) * 1_000_000_000, "end_time": (START + to) * 1_000_000_000,
        "attributes": attributes,
    })
}

/// The attributes of a model call in the new GenAI convention.
fn chat(messages: Value, parts: Value, (input, output): (u32, u32)) -> Value {
    json!({
        "gen_ai.operation.name": "chat", "gen_ai.request.model": "m",
        "gen_ai.input.messages": messages.to_string(),
        "gen_ai.output.messages": json!([{"role": "assistant", "parts": parts}]).to_string(),
        "gen_ai.usage.input_tokens": input, "gen_ai.usage.output_tokens": output,
    })
}

fn text(words: &str) -> Value {
    json!([{"type": "text", "content": words}])
}

/// An agent that is asked for the tide, looks it up and answers. The root comes last.
fn tide_spans() -> Vec<Value> {
    let call =
        json!([{"type": "tool_call", "id": "c1", "name": "tide", "arguments": {"port": "Brest"}}]);
    let asked = json!({"role": "user", "parts": text("When is high tide?")});
    let result = json!({"role": "tool", "parts": [{"type": "tool_call_response", "id": "c1", "response": "at noon"}]});
    let tool = json!({"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "tide", "gen_ai.tool.call.id": "c1", "gen_ai.tool.call.result": "at noon"});
    let whole = json!({"gen_ai.operation.name": "invoke_agent", "gen_ai.usage.input_tokens": 999, "gen_ai.usage.output_tokens": 99});
    vec![
        span(2, 1, "chat m", (0, 1), chat(json!([asked]), call.clone(), (10, 2))),
        span(3, 1, "execute_tool tide", (1, 3), tool),
        span(
            4,
            1,
            "chat m",
            (3, 4),
            chat(
                json!([asked, {"role": "assistant", "parts": call}, result]),
                text("At noon."),
                (20, 3),
            ),
        ),
        span(1, 0, "harbour", (0, 4), whole),
    ]
}

const TIDE_STORY: [&str; 3] =
    ["1/1 m:", "1/2 tide {'port':'Brest'} = 'at noon'", "2/1 m: At noon."];
