//! Saves a trace as a new run, or brings the run up to date that it was saved as before.

use std::borrow::Cow;
use std::collections::HashMap;

use passlight_trace::{Hash, Intake, Known, Result, Run};
use serde::{Deserialize, Serialize};

use crate::arrange::{Address, arrange};
use crate::formats::otel;
use crate::span::{Identity, Kind, Span, Trace, hash_of, to_json};

/// It goes up when the same spans come to a better run, so that importing a trace again mends it.
const ARRANGEMENT: u32 = 1;

#[derive(Debug, Clone, PartialEq)]
pub struct SavedRun {
    pub run: String,
    pub comparison: String,
    pub change: Change,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Added,
    Updated,
    Unchanged,
}

/// What is kept with a run for the next import of its trace.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct State<'a> {
    /// For a trace with an id: all its spans so far.
    spans: Cow<'a, [Span]>,
    /// For a log: a hash of all that was read from it.
    digest: Option<Hash>,
    label: Option<Hash>,
    records_apart: usize,
    arrangement: u32,
}

/// Saves the traces of one import or request.
#[derive(Default)]
pub struct Saver {
    file: Option<String>,
    files: u32,
    /// Two conversations are two runs, even if one begins with the other. These runs have one
    /// already, each with the number of its file and its digest.
    taken: HashMap<String, (u32, Option<Hash>)>,
    /// For a conversation that this file has many times: how many of its copies are taken.
    copies: HashMap<Hash, u32>,
}

impl Saver {
    pub fn begin_file(&mut self, name: Option<&str>) {
        (self.file, self.files) = (name.map(Into::into), self.files + 1);
        self.copies.clear();
    }

    pub fn save(&mut self, intake: &Intake, mut trace: Trace) -> Result<SavedRun> {
        let (label, records_apart) = (trace.label.clone(), trace.records_apart);
        let mut state =
            State { label, records_apart, arrangement: ARRANGEMENT, ..State::default() };
        let mut own_runs = trace.spans.iter().filter_map(|span| span.own.as_ref()?.run.as_ref());
        let is_masked = own_runs.any(|run| run.masked);
        let (mark, known) = match &trace.identity {
            Identity::Id(mark) => {
                let (mark, known) = (mark.clone(), intake.known(mark)?);
                let earlier = known.iter().flat_map(|known| state_of(known).spans.into_owned());
                trace.spans = merged(earlier.chain(trace.spans));
                state.spans = Cow::from(&trace.spans);
                (mark, known)
            }
            Identity::Entries(marks) => {
                state.digest = Some(hash_of(None, &(&trace.spans, &trace.raw)));
                let found = self.find_log(intake, marks, &trace, &state.digest)?;
                let name = found.0.to_string();
                let run = found.1.as_ref().map_or(&name[..16], |known| &known.run.id);
                self.taken.insert(run.into(), (self.files, state.digest.clone()));
                found
            }
        };
        let (text, name) = (to_json(&state), mark.to_string());
        let (run, comparison) = match &known {
            Some(Known { run, .. }) => (run.id.clone(), run.comparison.clone()),
            None => (name[..16].into(), name[16..].into()),
        };
        let saved = |change| SavedRun { run: run.clone(), comparison: comparison.clone(), change };
        let mut was_read_alike = false;
        if let Some(known) = &known {
            // An original takes the place of its masked copy, and never the other way round.
            let is_the_same = match (known.run.setup.masked, is_masked) {
                (true, false) => false,
                (false, true) => true,
                _ => known.state.as_ref() == Some(&text),
            };
            if is_the_same || known.state.is_none() {
                return Ok(saved(Change::Unchanged));
            }
            let old = state_of(known);
            // Without its sub-agents' files, a session has only less to say.
            if old.records_apart > 0 && records_apart == 0 {
                return Ok(saved(Change::Unchanged));
            }
            // An older version kept less of each span, so only their number can be compared.
            let is_older = old.arrangement < ARRANGEMENT && old.spans.len() == state.spans.len();
            was_read_alike = old.digest == state.digest && (is_older || old.spans == state.spans);
            if matches!(trace.identity, Identity::Id(_)) {
                add_what_is_known(intake, &known.run, &mut trace)?;
            }
        }
        let (file, state) = (self.file.clone(), text);
        let address =
            Address { run: run.clone(), comparison: comparison.clone(), mark, state, file };
        let arrival = arrange(trace, address);
        let change = match &known {
            None => Change::Added,
            Some(known) if was_read_alike && looks_the_same(&known.run, &arrival.run) => {
                Change::Unchanged
            }
            Some(_) => Change::Updated,
        };
        intake.save(arrival).map(|()| saved(change))
    }

    /// The run that was made of this very log, or else of a beginning of it.
    fn find_log(
        &mut self,
        intake: &Intake,
        marks: &[Hash],
        trace: &Trace,
        digest: &Option<Hash>,
    ) -> Result<(Hash, Option<Known>)> {
        let is_taken = |known: &Known| {
            self.taken.get(&known.run.id).is_some_and(|(file, its_digest)| {
                *file == self.files || !trace.is_a_session && its_digest != digest
            })
        };
        let is_anothers = |known: &Known| -> Result<bool> {
            let latest = intake.latest_state(&known.run.id)?.unwrap_or_default();
            let label = serde_json::from_str::<State>(&latest).unwrap_or_default().label;
            // The first release kept no labels, and let one conversation overwrite another.
            let was_overwritten = label.is_none() && known.state.is_none();
            Ok(trace.label.is_some()
                && (was_overwritten || label.is_some() && label != trace.label))
        };
        let whole = marks.last().cloned().unwrap_or_else(|| hash_of(None, &()));
        let copies = self.copies.entry(whole.clone()).or_default();
        let mark_of =
            |copy: u32| if copy == 0 { whole.clone() } else { hash_of(Some(&whole), &copy) };
        let mut copy = *copies;
        while let Some(known) = intake.known(&mark_of(copy))? {
            if !is_taken(&known) && !is_anothers(&known)? {
                return Ok((mark_of(copy), Some(known)));
            }
            *copies += u32::from(
                copy == *copies
                    && self.taken.get(&known.run.id).is_some_and(|it| it.0 == self.files),
            );
            copy += 1;
        }
        for beginning in marks.iter().rev().skip(1) {
            if let Some(known) = intake.known(beginning)?
                && known.state.is_some()
                && !is_taken(&known)
                && !is_anothers(&known)?
            {
                // Its mark is new even if its steps are not.
                return Ok((mark_of(copy), Some(Known { state: Some(String::new()), ..known })));
            }
        }
        Ok((mark_of(copy), None))
    }
}

fn looks_the_same(old: &Run, new: &Run) -> bool {
    let figures =
        |Run { totals, .. }: &Run| (totals.at_least(), totals.input_tokens, totals.working_ms);
    !old.setup.masked && old.outcome.answer == new.outcome.answer && figures(old) == figures(new)
}

fn state_of(known: &Known) -> State<'static> {
    known.state.as_ref().and_then(|state| serde_json::from_str(state).ok()).unwrap_or_default()
}

/// One span for each id, in the order of the ids. A later copy wins, unless it knows less.
fn merged(spans: impl Iterator<Item = Span>) -> Vec<Span> {
    let mut by_id = std::collections::BTreeMap::<String, Span>::new();
    let knowledge = |span: &Span| (span.kind != Kind::Other, span.end.is_some());
    for span in spans {
        if by_id.get(&span.id).is_none_or(|earlier| knowledge(earlier) <= knowledge(&span)) {
            by_id.insert(span.id.clone(), span);
        }
    }
    by_id.into_values().collect()
}

fn add_what_is_known(intake: &Intake, run: &Run, trace: &mut Trace) -> Result<()> {
    intake.blobs(&run.id)?.into_iter().for_each(|blob| trace.blobs.add(blob));
    if let Some(earlier) = run.setup.imported.as_ref().filter(|_| trace.format == otel::PLAIN) {
        trace.format = earlier.format.clone();
    }
    Ok(())
}
