//! Steps and runs, in words for people.

use passlight_trace::{Action, Grade, Reply, Run, Status, Step, StopReason, Totals};
use serde_json::Value;

/// What happened in a step, one line for each thing. A pass or a stage has only its notes.
pub fn step(step: &Step) -> Vec<String> {
    let skips = if matches!(step.action, Action::Group { .. }) { "skips " } else { "" };
    let mut lines: Vec<String> =
        step.notes.iter().map(|note| format!("host   {skips}{}: {note}", step.name)).collect();
    match &step.action {
        Action::Group { .. } => {}
        Action::Model(_) => {
            lines.extend(step.reply.iter().flat_map(reply).map(|line| format!("model  {line}")));
            lines.extend(step.error.iter().map(|error| format!("model  failed: {}", error.cause)));
            lines.extend(step.duration_ms.is_none().then(|| "model  has not replied".into()));
        }
        Action::Tool { arguments, .. } => {
            let ending = match (&step.result, &step.error) {
                (_, Some(error)) => format!("failed: {error}"),
                (Some(result), None) => format!("→ {result}"),
                (None, None) => "has no result".into(),
            };
            lines.push(format!("tool   {} {ending}", call(&step.name, arguments)));
        }
    }
    lines
}

fn reply(reply: &Reply) -> Vec<String> {
    let mut lines = Vec::new();
    if !reply.reasoning.is_empty() {
        lines.push(format!("thinks: {}", reply.reasoning.trim()));
    }
    if !reply.text.is_empty() || reply.tool_calls.is_empty() {
        lines.push(format!("says: {}", reply.text.trim()));
    }
    lines.extend(
        reply
            .tool_calls
            .iter()
            .map(|each| format!("asks for {}", call(&each.name, &each.arguments))),
    );
    lines
}

pub fn call(name: &str, arguments: &Value) -> String {
    match arguments.as_object() {
        Some(fields) => {
            let fields: Vec<String> =
                fields.iter().map(|(name, value)| format!("{name}={value}")).collect();
            format!("{name}({})", fields.join(", "))
        }
        None => format!("{name}({arguments})"),
    }
}

/// One word or two for how a run stands.
pub fn standing(run: &Run) -> &'static str {
    match (run.outcome.status, run.outcome.verdict.as_ref().map(|verdict| verdict.grade)) {
        (Status::Running, _) => "running",
        (Status::Failed, _) => "failed",
        (Status::Cancelled, _) => "cancelled",
        (Status::Interrupted, _) => "interrupted",
        (Status::Finished, Some(Grade::Correct)) => "correct",
        (Status::Finished, Some(Grade::Wrong)) => "wrong",
        (Status::Finished, Some(Grade::Ungrounded)) => "ungrounded",
        (Status::Finished, None) => "no verdict",
    }
}

/// The answer, or why there is none.
pub fn ending(run: &Run) -> String {
    let outcome = &run.outcome;
    let answer = outcome.answer.as_deref().unwrap_or_default().trim();
    match (outcome.stop_reason, &outcome.error) {
        (_, Some(error)) => error.to_string(),
        (Some(StopReason::PassLimit), _) => {
            format!(
                "Stopped at the pass limit of {}, with no answer. --max-passes raises it.",
                run.setup.max_passes
            )
        }
        (Some(StopReason::ReplyCutOff), _) => {
            format!("{answer}… (cut off at the model's token limit)")
        }
        _ => answer.into(),
    }
}

pub fn verdict(run: &Run) -> String {
    let mut lines = vec![standing(run).to_uppercase()];
    for check in run.outcome.verdict.iter().flat_map(|verdict| &verdict.checks) {
        let found = check.found.as_deref().unwrap_or("none");
        lines.push(format!("{}: found {found}, expected {}", check.label, check.expected));
    }
    if run.outcome.verdict.as_ref().is_some_and(|verdict| verdict.grade == Grade::Ungrounded) {
        lines.push("This lane cannot reach the sample data.".into());
    }
    lines.join("\n")
}

pub fn totals(totals: &Totals) -> String {
    let calls =
        |count: u32, kind| format!("{count} {kind} call{}", if count == 1 { "" } else { "s" });
    let tokens = match (totals.input_tokens, totals.output_tokens) {
        (Some(input), Some(output)) => format!("{input} tokens in, {output} out"),
        _ => "tokens unknown".into(),
    };
    let seconds = totals.working_ms / 1000.0;
    format!(
        "{}, {}\n{tokens}\n{seconds:.1} s",
        calls(totals.model_calls, "model"),
        calls(totals.tool_calls, "tool")
    )
}

/// The prompt and the model, which all lanes of a comparison share.
pub fn heading(run: &Run) -> String {
    let sample =
        if run.setup.sample_data { "\nThe tools answer from made-up sample data." } else { "" };
    format!("Prompt: {}\nModel:  {}{sample}\n", run.setup.prompt, run.setup.model)
}

pub fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes / 1_000_000)
}
