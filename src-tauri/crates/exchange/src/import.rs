//! Imports one file, or one request of an OTLP exporter.

use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::mpsc::sync_channel;
use std::time::Instant;

use passlight_trace::{Problem, Result, Store};
use serde::Serialize;
use ts_rs::TS;

use crate::file::pile::Pile;
use crate::file::{self, Size, Watched};
use crate::formats::{Reader, otel};
use crate::protobuf::{self, Encoding, Refusal};
use crate::save::{Change, SavedRun, Saver};
use crate::sorter::Sorter;
use crate::span::Trace;

/// Other programs can write to the library between two batches.
const SPANS_IN_A_BATCH: usize = 2000;
const MOST_WARNINGS: usize = 10;

/// Hears how far an import is, and can stop it.
pub trait Monitor: Sync {
    fn report(&self, progress: Progress);
    fn is_cancelled(&self) -> bool;
}

/// For an import that nobody follows.
pub struct Unwatched;

impl Monitor for Unwatched {
    fn report(&self, _: Progress) {}

    fn is_cancelled(&self) -> bool {
        false
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(tag = "stage", rename_all = "kebab-case")]
pub enum Progress {
    /// Nothing is saved before the whole file has been read.
    Reading {
        bytes: u64,
    },
    Saving {
        runs: u32,
        of: u32,
    },
}

#[derive(Debug, Default)]
pub struct FileReport {
    pub format: Option<String>,
    pub runs: Vec<SavedRun>,
    pub warnings: Vec<String>,
    /// After a cancel or a fault of the library, `runs` has those that were saved by then.
    pub error: Option<Problem>,
}

pub struct Received {
    pub runs: Vec<SavedRun>,
    pub spans: usize,
}

/// Imports files that were given together. Two conversations among them never become one run.
pub struct Importer<'a> {
    store: &'a Store,
    saver: Saver,
}

/// For one file by itself.
pub fn import(
    store: &Store,
    name: Option<&str>,
    bytes: impl Read,
    monitor: &dyn Monitor,
) -> FileReport {
    Importer::new(store).import(name, bytes, &[], monitor)
}

impl<'a> Importer<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self { store, saver: Saver::default() }
    }

    /// `name` is kept with the runs, and says nothing of the format. `companions` are its sub-agents' logs.
    pub fn import(
        &mut self,
        name: Option<&str>,
        bytes: impl Read,
        companions: &[PathBuf],
        monitor: &dyn Monitor,
    ) -> FileReport {
        let mut report = FileReport::default();
        self.saver.begin_file(name);
        report.error = try_to_import(self, bytes, companions, monitor, &mut report).err();
        report
    }
}

/// Saves all of a request or none of it. When this returns, it is committed.
pub fn receive(store: &Store, body: &[u8], encoding: Encoding) -> Result<Received, Refusal> {
    let mut pile = protobuf::sort_request(body, encoding).map_err(Refusal::Malformed)?;
    let traces = (0..pile.runs()).map(|run| pile.read(run, otel::READER.read));
    let traces: Vec<Trace> = traces
        .collect::<io::Result<_>>()
        .map_err(|error| Refusal::Malformed(file::unreadable(error)))?;
    let spans = traces.iter().map(|trace| trace.spans.len()).sum();
    let runs = save_all(store, &mut Saver::default(), traces).map_err(Refusal::Unavailable)?;
    Ok(Received { runs, spans })
}

fn try_to_import(
    Importer { store, saver }: &mut Importer,
    bytes: impl Read,
    companions: &[PathBuf],
    monitor: &dyn Monitor,
    report: &mut FileReport,
) -> Result<()> {
    let mut read = 0;
    let bytes = Watched(bytes, |more| {
        read += more;
        monitor.report(Progress::Reading { bytes: read });
        if monitor.is_cancelled() { Err(io::Error::other(cancelled())) } else { Ok(()) }
    });
    let size = Size::default();
    let mut sorter = Sorter::default();
    report.warnings =
        sorter.take_file(file::content(bytes, &size).map_err(file::unreadable)?, &size)?;

    if let Some(reader) = sorter.reader {
        for log in companions.iter().filter(|_| reader.is_log) {
            report.warnings.extend(sorter.take_companion(log, &size));
        }
        return save_in_batches(store, saver, (reader, sorter.pile), monitor, report);
    }
    let added = store.add_bundles(&sorter.bundles)?;
    report.format = Some("passlight".into());
    for run in sorter.bundles.iter().flat_map(|bundle| &bundle.comparison.runs) {
        let change = if added.contains(&run.id) { Change::Added } else { Change::Unchanged };
        let (run, comparison) = (run.id.clone(), run.comparison.clone());
        report.runs.push(SavedRun { run, comparison, change });
    }
    Ok(())
}

/// One thread reads the runs while this one saves them.
fn save_in_batches(
    store: &Store,
    saver: &mut Saver,
    (reader, mut pile): (&Reader, Pile),
    monitor: &dyn Monitor,
    report: &mut FileReport,
) -> Result<()> {
    let (total, (sender, batches)) = (pile.runs(), sync_channel(1));
    std::thread::scope(|scope| {
        let reading = scope.spawn(move || -> io::Result<()> {
            let (mut batch, mut spans) = (Vec::new(), 0);
            for run in 0..total {
                let trace = pile.read(run, reader.read)?;
                spans += trace.spans.len();
                batch.push(trace);
                if spans >= SPANS_IN_A_BATCH || run + 1 == total {
                    spans = 0;
                    if sender.send(std::mem::take(&mut batch)).is_err() {
                        break;
                    }
                }
            }
            Ok(())
        });
        // A log is one run, so what was left out of the file is missing from that run.
        let left_out = if reader.is_log { report.warnings.clone() } else { Vec::new() };
        for mut batch in batches {
            for trace in &mut batch {
                trace.notes.extend(left_out.iter().chain(&trace.doubts).cloned());
                for doubt in &trace.doubts {
                    if !report.warnings.contains(doubt) && report.warnings.len() < MOST_WARNINGS {
                        report.warnings.push(doubt.clone());
                    }
                }
            }
            if monitor.is_cancelled() {
                return Err(cancelled());
            }
            let started = Instant::now();
            report.format =
                report.format.take().or(batch.first().map(|trace| trace.format.clone()));
            report.runs.extend(save_all(store, saver, batch)?);
            monitor.report(Progress::Saving { runs: report.runs.len() as u32, of: total as u32 });
            // SQLite keeps no queue: a writer that waits gets in only while nobody writes.
            std::thread::sleep(started.elapsed() / 20);
        }
        let read = reading.join().unwrap_or_else(|fault| std::panic::resume_unwind(fault));
        read.map_err(file::unreadable)
    })
}

fn save_all(store: &Store, saver: &mut Saver, traces: Vec<Trace>) -> Result<Vec<SavedRun>> {
    store.take_in(|intake| traces.into_iter().map(|trace| saver.save(intake, trace)).collect())
}

fn cancelled() -> Problem {
    Problem::new("The import was cancelled.", "Import it again to get the rest.")
}
