//! Turns spans of any format into a run like one of ours.
//!
//! `tree` decides which spans count, `passes` puts them in their places, and `log` writes the events.

mod log;
mod node;
mod passes;
mod tree;

use passlight_trace::{
    Action, Arrival, Hash, Imported, Outcome, Problem, Run, Setup, Status, Step, Timeline, Usage,
    now,
};

use self::passes::Layout;
use self::tree::Tree;
use crate::json::Loose;
use crate::span::{Identity, SIDECHAIN, Span, Summary, Trace};

/// Tools whose argument or result is the run's answer.
const LAST_WORDS: [&str; 3] = ["final_answer", "submit", "final_result"];
const NO_ROOT: &str =
    "The trace's root span is missing, so other spans may be missing too, or still to come.";

/// Where the run is to be saved.
pub struct Address {
    pub run: String,
    pub comparison: String,
    pub mark: Hash,
    pub state: String,
    pub file: Option<String>,
}

pub fn arrange(
    trace: Trace,
    Address { run: id, comparison, mark, state, file }: Address,
) -> Arrival {
    let Trace { format, spans, blobs, mut raw, mut notes, .. } = trace;
    let own = spans.iter().find_map(|span| span.own.as_ref()?.run.clone());
    let is_in_order = matches!(trace.identity, Identity::Entries(_));
    let (elapsed_ms, summary) = (elapsed_ms(&spans), summary_of(&spans));
    let mut tree = Tree::of(spans, is_in_order);
    let root = tree.root.take();
    notes.extend((!is_in_order && !tree.has_root).then(|| NO_ROOT.into()));
    raw.append(&mut tree.raw);

    let created_at =
        tree.spans.iter().chain(&root).filter_map(|span| span.start).min().unwrap_or_else(now);
    let layout = Layout::of(tree, &blobs);
    let events = log::events_of(layout.nodes, created_at);
    let timeline = Timeline::of(events.clone());
    let (mut totals, steps) = (timeline.totals(), timeline.into_steps());
    let stated = own
        .as_ref()
        .map(|own| (own.totals.input_tokens, own.totals.output_tokens, own.totals.cost))
        .or(trace.totals);
    let of_agents = (summary.usage.input_tokens, summary.usage.output_tokens, None);
    if let Some(stated) = stated.or((totals.model_calls == 0).then_some(of_agents)) {
        (totals.input_tokens, totals.output_tokens, totals.cost) = stated;
    }
    // A log's gaps are its user thinking. A trace's gaps are work that has no span.
    if let Some(elapsed_ms) =
        elapsed_ms.filter(|_| !is_in_order && own.is_none() && !totals.untimed)
    {
        totals.unaccounted_ms = (elapsed_ms - totals.working_ms).max(0.0);
        totals.working_ms += totals.unaccounted_ms;
    }

    let (root_name, root_error) = root.map(|root| (root.name, root.error)).unzip();
    let error = trace.error.or(root_error.flatten());
    let masked = own.as_ref().is_some_and(|own| own.masked);
    let (prompt, answer) = own.map_or_else(
        || {
            let sent = Some(layout.prompt).filter(|prompt| !prompt.is_empty());
            let answer = trace.answer.or_else(|| answer_in(&steps)).or(summary.answer);
            (trace.prompt.or(sent).or(summary.prompt).unwrap_or_default(), answer)
        },
        |own| (own.prompt, own.answer),
    );
    let first_call = steps.iter().find(|step| matches!(step.action, Action::Model(_)));
    let agent = trace.agent.or(root_name).and_then(bare_name);
    let setup = Setup {
        prompt,
        model: first_call.map(|call| call.name.clone()).filter(|name| name != node::UNKNOWN_MODEL),
        imported: Some(Imported { format, file, agent, raw }),
        masked,
        ..Setup::default()
    };
    let status = if error.is_some() { Status::Failed } else { Status::Finished };
    let error = error.map(Problem::without_remedy);
    let outcome = Outcome { status, error, answer, notes, ..Outcome::default() };
    let run = Run { id, comparison, setup, outcome, totals };
    Arrival { created_at, run, events, steps, blobs: blobs.into_list(), mark, state }
}

fn elapsed_ms(spans: &[Span]) -> Option<f64> {
    let start = spans.iter().filter_map(|span| span.start).min()?;
    Some((spans.iter().filter_map(|span| span.end).max()? - start) as f64 / 1000.0)
}

/// What the outermost agents say of themselves: the first one's prompt, the last one's answer, and all their tokens.
fn summary_of(spans: &[Span]) -> Summary {
    let mut agents: Vec<&Span> = spans.iter().filter(|span| span.summary.is_some()).collect();
    agents.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    agents.dedup_by(|inner, outer| {
        inner.parent.is_some() && inner.parent != outer.parent && inner.end <= outer.end
    });
    let summaries = || agents.iter().filter_map(|span| span.summary.as_deref());
    let sum = |count: fn(&Usage) -> Option<u64>| {
        summaries().map(|it| count(&it.usage)).reduce(|sum, more| sum?.checked_add(more?)).flatten()
    };
    Summary {
        prompt: summaries().next().and_then(|first| first.prompt.clone()),
        answer: summaries().next_back().and_then(|last| last.answer.clone()),
        usage: Usage {
            input_tokens: sum(|usage| usage.input_tokens),
            cached_tokens: None,
            output_tokens: sum(|usage| usage.output_tokens),
        },
    }
}

/// A span's name may begin with its operation, and go on with only an id.
fn bare_name(name: String) -> Option<String> {
    let name = name.trim_start_matches("invoke_agent").trim();
    let is_id = name.len() >= 32 && name.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    (!name.is_empty() && !is_id).then(|| name.into())
}

/// The last reply, unless it asked for more.
fn answer_in(steps: &[Step]) -> Option<String> {
    let asides = Vec::from_iter(steps.iter().filter(|step| step.name == SIDECHAIN));
    let is_call = |step: &&Step| {
        matches!(step.action, Action::Model(_) | Action::Tool { .. })
            && !asides.iter().any(|aside| step.path.is_within(&aside.path))
    };
    let outermost = steps.iter().filter(is_call).map(|step| step.path.numbers().count()).min()?;
    let mut calls =
        steps.iter().filter(is_call).filter(|step| step.path.numbers().count() <= outermost + 1);
    let last = calls.next_back()?;
    match (&last.action, &last.reply) {
        (Action::Tool { arguments, .. }, _) if LAST_WORDS.contains(&last.name.as_str()) => {
            last.result.as_ref().unwrap_or(&arguments["answer"]).some_text()
        }
        (_, Some(reply)) if reply.tool_calls.is_empty() => {
            Some(reply.text.clone()).filter(|text| !text.is_empty())
        }
        _ => None,
    }
}
