//! Steps, in words for people.

use itertools::Itertools;
use passlight_trace::{
    Action, GroupRole, Link, Memory, Message, PlannedTask, Recall, Reply, Source, Step, TaskState,
    Worker,
};
use serde_json::Value;

/// What happened in a step, one line for each thing. Most groups have only their notes.
pub fn step(step: &Step) -> Vec<String> {
    let note = |note: &String| match step.action {
        Action::Group { .. } => format!("host   skips {}: {note}", step.name),
        _ => format!("host   {note}"),
    };
    let mut lines: Vec<String> = step.notes.iter().map(note).collect();
    match &step.action {
        Action::Group { role: GroupRole::Task, .. } => {
            let ending =
                step.error.as_ref().map_or("is done".into(), |error| format!("failed: {error}"));
            lines.extend(step.duration_ms.map(|_| format!("task   {} {ending}", step.name)));
        }
        Action::Group { role: GroupRole::Agent, .. } => {
            lines.push(format!("agent  {} ends", step.name))
        }
        Action::Group { .. } => {}
        Action::User { text, .. } => lines.push(format!("user   says: {text}")),
        Action::Span => {
            let error = step.error.as_ref().map(|error| format!(" failed: {error}"));
            lines.push(format!("span   {}{}", step.name, error.unwrap_or_default()));
        }
        Action::Model(_) if step.turned_down => {
            let refusal = |error| format!("host   The request was turned down. {error}");
            lines.splice(..0, step.error.iter().map(refusal));
        }
        Action::Model(_) => {
            lines.extend(step.reply.iter().flat_map(reply).map(|line| format!("model  {line}")));
            lines.extend(step.error.iter().map(|error| format!("model  failed: {}", error.cause)));
            lines.extend(step.duration_ms.is_none().then(|| "model  has not replied".into()));
        }
        Action::Tool { arguments, links, .. } => {
            lines.extend(links.iter().map(put_in));
            let reference =
                step.reference.iter().map(|reference| format!(" ({reference})")).join("");
            lines.push(format!(
                "tool   {} {}{reference}",
                call(&step.name, arguments),
                result(step)
            ));
        }
        Action::Code { .. } => {
            let output =
                step.result.as_ref().and_then(Value::as_str).filter(|output| !output.is_empty());
            lines.extend(output.map(|output| format!("code   prints: {output}")));
            lines.extend(
                (output.is_none() || step.error.is_some())
                    .then(|| format!("code   {}", result(step))),
            );
        }
        Action::Ask { question } => {
            lines.push(format!("you    are asked: {question} {}", result(step)))
        }
        Action::Host { text } => lines.push(format!("host   says: {text}")),
        Action::Decide { text } | Action::Dispute { text } => {
            lines.push(format!("host   {}: {text}", step.name.to_lowercase()))
        }
        Action::Approve { tool, arguments } => {
            let decision = step.result.as_ref().and_then(|result| result["decision"].as_str());
            let said = decision.map_or_else(|| result(step), |decision| format!("→ {decision}"));
            lines.push(format!("you    are asked to approve {} {said}", call(tool, arguments)));
            if matches!(decision, Some("edit" | "deny")) {
                lines.push("host   gives no verdict to a run with a denied or edited call".into());
            }
        }
        Action::Recall(recall) => lines.push(format!("host   {}", recalled(recall))),
        Action::Plan { tasks } => {
            let to_do: Vec<String> = tasks.iter().filter_map(task_to_do).collect();
            lines.extend(to_do.is_empty().then(|| "host   has no task left to run".into()));
            lines.extend(to_do);
        }
        Action::Terminate { agents } => {
            lines.push(format!("host   ends the sub-agents: {}", agents.join("; ")))
        }
    }
    lines
}

fn put_in(link: &Link) -> String {
    let turn = link.turn.map(|turn| format!(" of turn {}", turn + 1)).unwrap_or_default();
    format!("host   puts in {} from step {}{turn}", link.written, link.from)
}

fn recalled(recall: &Recall) -> String {
    let Recall { memory, turns_sent, turns_left_out, messages_sent, .. } = recall;
    let turns = turns_sent + turns_left_out;
    match memory {
        Memory::Off => "has memory off, and sends no earlier turn".into(),
        _ => format!("resends {turns_sent} of {turns} earlier turns: {messages_sent} messages"),
    }
}

fn task_to_do(PlannedTask { task, state }: &PlannedTask) -> Option<String> {
    let worker = match &task.worker {
        Worker::Tool { tool } => call(tool, &task.inputs.clone().into()),
        Worker::Agent { description, .. } => format!("the sub-agent \"{description}\""),
    };
    let after = (!task.needs.is_empty()).then(|| format!(", after {}", task.needs.join(", ")));
    let after = after.unwrap_or_default();
    (*state == TaskState::Waiting)
        .then(|| format!("plan   {}: {worker}, priority {}{after}", task.id, task.priority))
}

fn result(step: &Step) -> String {
    match (&step.result, &step.error) {
        (_, Some(error)) => format!("failed: {error}"),
        (Some(result), None) => format!("→ {result}"),
        (None, None) if step.foreign.is_some() && !step.is_unanswered() => {
            "ran, and the trace lacks its result".into()
        }
        (None, None) => "has no result".into(),
    }
}

fn reply(reply: &Reply) -> Vec<String> {
    let mut lines = Vec::new();
    if !reply.reasoning.is_empty() {
        lines.push(format!("thinks: {}", reply.reasoning.trim()));
    }
    if !reply.text.is_empty() || reply.tool_calls.is_empty() {
        lines.push(format!("says: {}", reply.text.trim()));
    }
    for each in &reply.tool_calls {
        lines.push(format!("asks for {}", call(&each.name, &each.arguments)));
    }
    lines
}

pub fn message(message: &Message) -> String {
    let example = if message.example { ", worked example" } else { "" };
    let calls = message.tool_calls.iter().map(|each| call(&each.name, &each.arguments));
    let lines: Vec<String> = [message.text.clone()].into_iter().chain(calls).collect();
    format!("[{}{example}]\n{}\n", message.role.name(), lines.join("\n").trim())
}

/// What has to be said of a step that no model or tool has just produced.
pub fn origin(step: &Step) -> Option<&'static str> {
    match (step.source, step.source_at_first()) {
        (Source::Replayed, Source::Scripted) => Some("replayed, scripted"),
        (Source::Replayed, _) if step.is_users_work() => Some("replayed, by you"),
        (Source::Replayed, _) => Some("replayed"),
        (Source::Scripted, _) => Some("scripted"),
        (Source::Edited, _) => Some("edited"),
        (Source::Human, _) => step.is_users_work().then_some("you"),
        (Source::Imported, Source::Scripted) => Some("scripted"),
        (Source::Imported, _) if step.is_users_work() => Some("by its user"),
        // The heading says so once for all steps.
        (Source::Live | Source::Imported, _) => None,
    }
}

pub fn call(name: &str, arguments: &Value) -> String {
    let Some(fields) = arguments.as_object() else { return format!("{name}({arguments})") };
    format!("{name}({})", fields.iter().map(|(name, value)| format!("{name}={value}")).join(", "))
}
