//! The shapes that `--json` prints. Programs rely on them: add fields, and change none.

use passlight_classroom::trials::LaneResults;
use passlight_trace::{Action, ModelCall, Problem, Run, Step, TrialSet, Verdict};
use serde_json::{Value, json};

use crate::printing::words::is_paused;

pub fn runs(runs: &[Run]) -> Value {
    json!({"runs": runs.iter().map(run).collect::<Vec<_>>()})
}

pub fn run(run: &Run) -> Value {
    let Run { id, comparison, setup, outcome, totals } = run;
    let (known_input_tokens, known_output_tokens, known_cost) = totals.at_least();
    json!({
        "id": id,
        "bot": Some(&setup.bot).filter(|bot| !bot.is_empty()),
        "scenario": Some(&setup.scenario).filter(|scenario| !scenario.is_empty()),
        "parent": setup.parent.as_ref().map(|parent| &parent.run),
        "status": if is_paused(run) { json!("paused") } else { json!(outcome.status) },
        "stop_reason": outcome.stop_reason,
        "error": outcome.error.as_ref().map(Problem::to_string),
        "answer": outcome.answer,
        "result": run.state().map(|state| &state.result),
        "correct": outcome.verdict.as_ref().and_then(Verdict::correct),
        "model_calls": totals.model_calls,
        "tool_calls": totals.tool_calls,
        "input_tokens": totals.input_tokens,
        "output_tokens": totals.output_tokens,
        "cost_usd": totals.cost,
        "known_input_tokens": known_input_tokens,
        "known_output_tokens": known_output_tokens,
        "known_cost_usd": known_cost,
        "working_ms": (!totals.untimed).then(|| totals.working_ms.round()),
        "unaccounted_ms": totals.unaccounted_ms.round(),
        "verdict": outcome.verdict,
        "comparison": comparison,
        "case": setup.case,
        "prompt": setup.prompt,
        "model": setup.model,
        "base_url": setup.base_url,
        "temperature": setup.temperature,
        "seed": setup.seed,
        "price": setup.price,
        "facts": setup.facts,
        "switches": setup.switches,
        "turn": setup.turn,
        "follows": setup.follows,
        "live_tools": setup.live_tools,
        "system_prompts": setup.system_prompts,
        "fork": setup.parent,
        "replayed_steps": totals.replayed_steps,
        "steps_by_you": totals.steps_by_you,
        "notes": outcome.notes,
        "imported": setup.imported.as_ref().map(|from| json!({"format": from.format, "file": from.file, "agent": from.agent})),
    })
}

pub fn trial_set(set: &TrialSet, is_recorded: bool) -> Value {
    json!({
        "id": set.id,
        "title": set.title,
        "planned_runs": set.planned,
        "finished_runs": set.finished,
        "failed_runs": set.failed,
        "running": set.is_running,
        "recorded": is_recorded,
    })
}

pub fn lane_summary(LaneResults { lane, tally, .. }: &LaneResults) -> Value {
    let to_three_places = |ends: [f64; 2]| ends.map(|end| (end * 1000.0).round() / 1000.0);
    json!({
        "bot": lane.bot,
        "trials": tally.finished,
        "correct": (tally.judged > 0).then_some(tally.correct),
        "interval": tally.interval.map(to_three_places),
        "judged": tally.judged,
        "unclear": tally.unclear,
        "failed": tally.failed,
        "title": lane.title,
        "model": lane.model,
    })
}

/// Without `call`, a model step's input is abbreviated.
pub fn step(step: &Step, call: Option<&ModelCall>) -> Value {
    let (kind, input, output) = match &step.action {
        Action::Group { role, number } => {
            ("group", json!({"role": role, "number": number}), json!(step.result))
        }
        Action::Model(input) => {
            let brief =
                || json!({"message_count": input.message_count, "tool_protocol": input.protocol});
            ("model", call.map_or_else(brief, |call| json!(call)), json!(step.reply))
        }
        Action::Tool { arguments, .. } => ("tool", arguments.clone(), json!(step.result)),
        Action::Code { source } => ("code", json!({"source": source}), json!(step.result)),
        Action::Ask { question } => ("tool", json!({"question": question}), json!(step.result)),
        Action::Host { text } => ("group", json!({"role": "host", "text": text}), Value::Null),
        Action::Decide { text } => ("group", json!({"role": "decide", "text": text}), Value::Null),
        Action::Dispute { text } => {
            ("group", json!({"role": "dispute", "text": text}), Value::Null)
        }
        Action::Approve { tool, arguments } => (
            "group",
            json!({"role": "approval", "tool": tool, "arguments": arguments}),
            json!(step.result),
        ),
        Action::User { text, images } => {
            ("group", json!({"role": "user", "text": text, "images": images}), Value::Null)
        }
        Action::Span => ("group", json!({"role": "span"}), Value::Null),
        Action::Recall(recall) => ("group", json!({"role": "memory"}), json!(recall)),
        Action::Plan { tasks } => ("group", json!({"role": "plan"}), json!(tasks)),
        Action::Terminate { agents } => {
            ("group", json!({"role": "terminate", "agents": agents}), Value::Null)
        }
    };
    let links = if let Action::Tool { links, .. } = &step.action { links.as_slice() } else { &[] };
    json!({
        "path": step.path,
        "kind": kind,
        "name": step.name,
        "source": step.source,
        "error": step.error.as_ref().map(Problem::to_string),
        "ending": step.ending,
        "input": input,
        "output": output,
        "notes": step.notes,
        "reference": step.reference,
        "links": links,
        "changes": step.changes,
        "state": step.state.as_ref().map(|state| &state.value),
        "turned_down": step.turned_down,
        "cost_usd": step.cost,
        "duration_ms": step.duration_ms.filter(|_| !step.is_untimed()),
        "first_source": step.first_source,
        "paused": step.paused,
        "skipped": step.skipped,
        "unanswered": step.is_unanswered(),
        "local": local_work(step),
    })
}

fn local_work(step: &Step) -> Option<Value> {
    let (timing, usage) = (step.timing?, step.reply.as_ref()?.usage);
    Some(json!({
        "prompt_tokens": usage.input_tokens,
        "reused_tokens": usage.cached_tokens,
        "prompt_ms": timing.reading_ms,
        "output_tokens": usage.output_tokens,
        "output_ms": timing.writing_ms,
    }))
}
