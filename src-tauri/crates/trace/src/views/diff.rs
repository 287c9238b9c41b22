//! Lines up two runs step by step, and finds where they first part.

use serde::Serialize;
use serde_json::{Value, json};
use similar::{Algorithm, DiffTag, capture_diff_slices};
use ts_rs::TS;

use crate::{Action, Difference, Run, Step};

#[derive(Debug, Serialize, TS)]
pub struct RunDiff {
    pub left: Run,
    pub right: Run,
    /// What differs in their setup, besides the bot and the prompt.
    pub differences: Vec<Difference>,
    /// Every step but the groups, in the order of the program.
    pub rows: Vec<DiffRow>,
    /// The index of the first row that differs. `None` if the steps are all alike.
    pub first_divergence: Option<u32>,
}

/// Two steps that correspond, or one that the other run does not have.
#[derive(Debug, Serialize, TS)]
pub struct DiffRow {
    pub left: Option<Step>,
    pub right: Option<Step>,
    /// In what the two differ. Times, token counts, ids and sources do not count.
    pub differs_in: Vec<Aspect>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Aspect {
    Input,
    Output,
}

impl DiffRow {
    pub fn is_alike(&self) -> bool {
        self.left.is_some() && self.right.is_some() && self.differs_in.is_empty()
    }

    fn of(left: Option<&Step>, right: Option<&Step>) -> Self {
        let mut differs_in = Vec::new();
        if let Some((left, right)) = left.zip(right) {
            differs_in.extend((input(left) != input(right)).then_some(Aspect::Input));
            differs_in.extend((output(left) != output(right)).then_some(Aspect::Output));
        }
        Self { left: left.cloned(), right: right.cloned(), differs_in }
    }
}

impl RunDiff {
    pub fn of(left: (Run, Vec<Step>), right: (Run, Vec<Step>)) -> Self {
        let left_steps = in_program_order(shared_with(&right.0, &left.0, left.1));
        let right_steps = in_program_order(shared_with(&left.0, &right.0, right.1));
        let rows = align(&left_steps, &right_steps, &[what, role]);
        Self {
            differences: Difference::all_between(&left.0.setup, &right.0.setup),
            first_divergence: rows.iter().position(|row| !row.is_alike()).map(|row| row as u32),
            left: left.0,
            right: right.0,
            rows,
        }
    }
}

/// A run that continues an imported one replays nothing, so the steps before it have no partners.
fn shared_with(other: &Run, run: &Run, mut steps: Vec<Step>) -> Vec<Step> {
    let parent = other.setup.parent.as_ref().filter(|parent| parent.run == run.id);
    if let Some(start) = parent.and_then(|parent| parent.step.as_ref())
        && run.setup.imported.is_some()
    {
        steps.retain(|step| step.path.numbers().ge(start.numbers()));
    }
    steps
}

/// Parallel branches finish in any order, but their paths stay the same.
fn in_program_order(mut steps: Vec<Step>) -> Vec<Step> {
    steps.retain(|step| !matches!(step.action, Action::Group { .. }));
    steps.sort_by_cached_key(|step| step.path.numbers().collect::<Vec<_>>());
    steps
}

/// Pairs the steps that agree in the first of the `keys`, then tries the next key on those between.
fn align(left: &[Step], right: &[Step], keys: &[fn(&Step) -> String]) -> Vec<DiffRow> {
    let Some((key, looser)) = keys.split_first() else {
        let only_left = left.iter().map(|step| DiffRow::of(Some(step), None));
        return only_left.chain(right.iter().map(|step| DiffRow::of(None, Some(step)))).collect();
    };
    let keys_of = |steps: &[Step]| steps.iter().map(key).collect::<Vec<_>>();
    let mut rows = Vec::new();
    for stretch in capture_diff_slices(Algorithm::Myers, &keys_of(left), &keys_of(right)) {
        let (left, right) = (&left[stretch.old_range()], &right[stretch.new_range()]);
        if stretch.tag() == DiffTag::Equal {
            rows.extend(left.iter().zip(right).map(|(a, b)| DiffRow::of(Some(a), Some(b))));
        } else {
            rows.extend(align(left, right, looser));
        }
    }
    rows
}

/// The same part in the run: a model call of any model, or a call of the same tool.
fn role(step: &Step) -> String {
    if let Action::Model(_) = step.action { String::new() } else { step.name.clone() }
}

/// The same thing done. A model's input holds all that came before, so its reply tells more.
fn what(step: &Step) -> String {
    let is_model = matches!(step.action, Action::Model(_));
    format!("{} {}", role(step), if is_model { output(step) } else { input(step) })
}

fn input(step: &Step) -> Value {
    match &step.action {
        Action::Model(input) => json!(input.digest.as_ref().or(input.messages.as_ref())),
        Action::Tool { arguments, .. } => arguments.clone(),
        other => json!(other),
    }
}

fn output(step: &Step) -> Value {
    let reply = step.reply.as_ref().map(|reply| {
        let calls = reply.tool_calls.iter().map(|call| json!([call.name, call.arguments]));
        json!([reply.text, reply.reasoning, calls.collect::<Value>()])
    });
    json!([reply, step.result, step.error, step.changes])
}
