//! Runs as a page to read. All text of users, models and tools is fenced, so it stays text.

use itertools::Itertools;
use passlight_trace::{
    Action, Annotation, Comparison, Finding, GroupRole, Origin, Result, Run, Source, Step,
    StepPath, Store, ToolCall, is_printable,
};
use serde_json::{Value, json};

pub fn write(store: &Store, comparisons: &[Comparison]) -> Result<String> {
    let mut page = Page(Vec::new());
    for comparison in comparisons {
        page.0.push(format!("# {}", escaped(&comparison.title)));
        page.0.extend(match comparison.origin {
            Origin::RecordedExample => Some("A recorded example.".into()),
            Origin::ScriptedExample => Some(
                "A scripted example. No model ran: its replies were written beforehand.".into(),
            ),
            Origin::User | Origin::Imported => None,
        });
        for run in &comparison.runs {
            page.add_run(run, store.steps(&run.id)?, &store.annotations(&run.id)?);
        }
    }
    Ok(page.0.join("\n\n") + "\n")
}

/// Its paragraphs.
struct Page(Vec<String>);

impl Page {
    fn add_run(&mut self, run: &Run, mut steps: Vec<Step>, notes: &[Annotation]) {
        let Run { setup, outcome, .. } = run;
        let name = setup
            .imported
            .as_ref()
            .map_or(setup.bot.clone(), |from| format!("Imported from {}", from.format));
        let turn =
            if setup.turn > 0 { format!(", turn {}", setup.turn + 1) } else { String::new() };
        self.0.extend([format!("## {}{turn}", escaped(&name)), facts_of(run)]);
        self.0
            .extend(setup.sample_data.then(|| "The tools answer from made-up sample data.".into()));
        let findings =
            Finding::all_in(&steps, outcome.status).into_iter().map(|finding| finding.sentence());
        self.0.extend(outcome.notes.iter().cloned().chain(findings).map(|remark| escaped(&remark)));
        self.add_notes(notes, &StepPath::root());
        self.add("Prompt", &setup.prompt);

        steps.sort_by_cached_key(|step| step.path.numbers().collect::<Vec<_>>());
        for step in &steps {
            self.add_step(step);
            self.add_notes(notes, &step.path);
        }
        self.0.push("### Ending".into());
        self.add("Answer", outcome.answer.as_deref().unwrap_or("(none)"));
        outcome.error.iter().for_each(|error| self.add("Error", &error.to_string()));
    }

    fn add_step(&mut self, step: &Step) {
        let name = escaped(&step.name);
        let (title, label, input) = match &step.action {
            Action::Group { role: GroupRole::Pass, number } => {
                (format!("Pass {number}"), "", String::new())
            }
            Action::Group { .. } | Action::Span => (name, "", String::new()),
            Action::Model(_) => (format!("Model: {name}"), "", String::new()),
            Action::Tool { arguments, .. } => {
                (format!("Tool: {name}"), "Arguments", shown(arguments))
            }
            Action::Code { source } => ("Code".into(), "Python", source.clone()),
            Action::Ask { question } => ("Question".into(), "Asked", question.clone()),
            Action::User { text, .. } => ("User".into(), "Message", text.clone()),
            Action::Host { text } | Action::Decide { text } | Action::Dispute { text } => {
                (format!("Host: {name}"), "Words", text.clone())
            }
            other => (format!("Host: {name}"), "Details", shown(&json!(other))),
        };
        let sources = [Some(step.source), step.first_source].into_iter().flatten();
        let marks = sources.filter(|source| !matches!(source, Source::Live | Source::Imported));
        let marks: String = marks.map(|source| format!(" ({})", shown(&json!(source)))).collect();
        let level = if step.path.parent().is_none() { "###" } else { "####" };
        self.0.push(format!("{level} {} · {title}{marks}", escaped(step.path.as_str())));
        self.0.extend(step.notes.iter().map(|note| escaped(note)));
        self.add(label, &input);
        if let Some(reply) = &step.reply {
            self.add("Reasoning", &reply.reasoning);
            self.add(if reply.cut_off { "Reply, cut off" } else { "Reply" }, &reply.text);
            let asked = |call: &ToolCall| format!("{} {}", call.name, call.arguments);
            self.add("Asks for", &reply.tool_calls.iter().map(asked).join("\n"));
        }
        step.result.iter().for_each(|result| self.add("Result", &shown(result)));
        step.error.iter().for_each(|error| self.add("Error", &error.to_string()));
    }

    fn add_notes(&mut self, notes: &[Annotation], path: &StepPath) {
        for note in notes.iter().filter(|note| note.path == *path) {
            self.add("Note", &note.text);
        }
    }

    fn add(&mut self, label: &str, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        let longest_fence_inside = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_fence_inside.max(2) + 1);
        let text = text.trim_end().replace(|c| !is_printable(c) && !matches!(c, '\n' | '\t'), "");
        self.0.push(format!("**{label}**\n\n{fence}text\n{text}\n{fence}"));
    }
}

fn facts_of(Run { setup, outcome, totals, .. }: &Run) -> String {
    let known = |count: Option<u64>, part: Option<u64>| {
        let at_least = || part.map(|part| format!("at least {part}"));
        count.map(|count| count.to_string()).or_else(at_least).unwrap_or("unknown".into())
    };
    let verdict = outcome.verdict.as_ref().map(|verdict| {
        shown(&json!(verdict.grade)) + if verdict.decided_by_user { ", by the user" } else { "" }
    });
    let no_model = if setup.imported.is_some() { "unknown" } else { "none" };
    let cells = [
        ("Model", escaped(setup.model.as_deref().unwrap_or(no_model))),
        ("Status", shown(&json!(outcome.status))),
        ("Verdict", verdict.unwrap_or("none".into())),
        ("Model calls", totals.model_calls.to_string()),
        ("Tool calls", totals.tool_calls.to_string()),
        ("Tokens in", known(totals.input_tokens, totals.known_input_tokens)),
        ("Tokens out", known(totals.output_tokens, totals.known_output_tokens)),
    ];
    let (names, values): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
    let rule = " --- |".repeat(names.len());
    format!("| {} |\n|{rule}\n| {} |", names.join(" | "), values.join(" | "))
}

fn shown(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.starts_with("data:image/") => "(an image)".into(),
        Value::String(text) => text.clone(),
        other => format!("{other:#}"),
    }
}

/// For a name within a line.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".into(),
        '&' => "&amp;".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '>' | '#' | '|' | '~' | '$' => format!("\\{c}"),
        _ if !is_printable(c) => " ".into(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}
