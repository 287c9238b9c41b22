//! Saves a trace as a new run, or brings the run up to date that it was saved as before.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use passlight_trace::{Hash, Intake, Known, Result, Run};
use serde::{Deserialize, Serialize};

use crate::arrange::{Address, arrange};
use crate::formats::otel;
use crate::import::{Change, SavedRun};
use crate::span::{Identity, Kind, Span, Trace, hash_of, to_json};

/// What is kept with a run for the next import of its trace.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct State<'a> {
    /// For a trace with an id: all its spans so far.
    spans: Cow<'a, [Span]>,
    /// For a log: a hash of all that was read from it.
    digest: Option<Hash>,
}

/// Saves the traces of one file or request.
pub struct Saver {
    file: Option<String>,
    /// Two conversations in one file are two runs, even if one begins with the other.
    taken: HashSet<String>,
    copies: HashMap<Hash, u32>,
}

impl Saver {
    pub fn new(file: Option<String>) -> Self {
        Self { file, taken: HashSet::new(), copies: HashMap::new() }
    }

    pub fn save(&mut self, intake: &Intake, mut trace: Trace) -> Result<SavedRun> {
        let (mark, known, state) = match &trace.identity {
            Identity::Id(mark) => {
                let (mark, known) = (mark.clone(), intake.known(mark)?);
                let earlier = known.iter().flat_map(|known| state_of(known).spans.into_owned());
                trace.spans = merged(earlier.chain(trace.spans));
                (mark, known, State { spans: Cow::from(&trace.spans), digest: None })
            }
            Identity::Entries(marks) => {
                let (mark, known) = self.find_log(intake, marks)?;
                (
                    mark,
                    known,
                    State {
                        spans: Cow::default(),
                        digest: Some(hash_of(None, &(&trace.spans, &trace.raw))),
                    },
                )
            }
        };
        let (state, name) = (to_json(&state), mark.to_string());
        let (run, comparison) = match &known {
            Some(Known { run, .. }) => (run.id.clone(), run.comparison.clone()),
            None => (name[..16].into(), name[16..].into()),
        };
        self.taken.insert(run.clone());
        let change = match &known {
            None => Change::Added,
            Some(known) if known.state.as_ref().is_none_or(|old| *old == state) => {
                Change::Unchanged
            }
            Some(_) => Change::Updated,
        };
        if let (Some(known), Change::Updated, Identity::Id(_)) = (&known, change, &trace.identity) {
            add_what_is_known(intake, &known.run, &mut trace)?;
        }
        let saved = SavedRun { run: run.clone(), comparison: comparison.clone(), change };
        if change != Change::Unchanged {
            intake.save(arrange(
                trace,
                Address { run, comparison, mark, state, file: self.file.clone() },
            ))?;
        }
        Ok(saved)
    }

    /// The run that was made of this very log, or else of a beginning of it.
    fn find_log(&mut self, intake: &Intake, marks: &[Hash]) -> Result<(Hash, Option<Known>)> {
        let whole = marks.last().cloned().unwrap_or_else(|| hash_of(None, &()));
        let mut mark = whole.clone();
        while let Some(known) = intake.known(&mark)? {
            if !self.taken.contains(&known.run.id) {
                return Ok((mark, Some(known)));
            }
            let copies = self.copies.entry(whole.clone()).or_default();
            *copies += 1;
            mark = hash_of(Some(&whole), copies);
        }
        for beginning in marks.iter().rev().skip(1) {
            let is_free =
                |known: &Known| known.state.is_some() && !self.taken.contains(&known.run.id);
            if let Some(known) = intake.known(beginning)?.filter(is_free) {
                // Its mark is new even if its steps are not.
                return Ok((mark, Some(Known { state: Some(String::new()), ..known })));
            }
        }
        Ok((mark, None))
    }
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
