//! Tells a file's format by its content, and sorts its records by run.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use passlight_trace::{Bundle, Problem, Result};
use serde_json::json;

use crate::export::native;
use crate::file::companions::facts_beside;
use crate::file::pile::Pile;
use crate::file::records::{DAMAGED_LINE, LARGEST_RECORD, Record, each_record};
use crate::file::{Content, Size, buffered, each_entry, unreadable};
use crate::formats::{ENVELOPES, READERS, Reader, inspect, otel};
use crate::protobuf;

/// A log may begin with bookkeeping, but not with more than this.
const MOST_RECORDS_TO_TELL: usize = 1000;
const KNOWN: &str = "Passlight reads OTLP, OpenInference, OpenAI and Anthropic messages, Claude Code, Codex, \
    ATIF, SWE-agent, Langfuse, LangSmith, Inspect and its own files.";

#[derive(Default)]
pub struct Sorter {
    /// `None` for a Passlight file, which has `bundles`.
    pub reader: Option<&'static Reader>,
    pub pile: Pile,
    pub bundles: Vec<Bundle>,
    /// The lines of the records that have found no run.
    strays: Vec<u64>,
    /// Their text, for as long as the format is unknown.
    early: Vec<String>,
}

impl Sorter {
    /// Returns warnings.
    pub fn take_file(&mut self, content: Content, size: &Size) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        match content {
            Content::Text(text) => {
                warnings = each_record(buffered(text), |record, line| self.take(record, line))?
            }
            Content::Protobuf(bytes) => {
                let mut body = Vec::new();
                bytes.take(LARGEST_RECORD as u64 + 1).read_to_end(&mut body).map_err(unreadable)?;
                if body.len() > LARGEST_RECORD {
                    return Err(Problem::new(
                        "It holds more than 512 MB of protobuf, which is the limit.",
                        "Split it.",
                    ));
                }
                self.pile = protobuf::sort_request(&body, protobuf::Encoding::Protobuf)?;
                self.reader = Some(&otel::READER);
            }
            Content::Zip(bytes) => {
                each_entry(bytes, size, inspect::rank_of_entry, |entry| {
                    each_record(buffered(entry), |record, _| self.take_from_zip(record)).map(drop)
                })?;
                if self.reader.is_none() {
                    return Err(Problem::new(
                        "It is a zip file, but no Inspect log.",
                        "Unpack it, and import the folder.",
                    ));
                }
            }
        }
        match (self.reader, self.strays.first()) {
            (None, _) if !self.bundles.is_empty() => {}
            (None, Some(line)) => return Err(unknown(*line)),
            _ if self.pile.runs() == 0 => return Err(Problem::new("It holds no run.", KNOWN)),
            _ => {}
        }
        warnings.extend(self.strays.first().map(|line| {
            format!(
                "Records that belong to no run were left out: {} in all, the first on line {line}.",
                self.strays.len()
            )
        }));
        Ok(warnings)
    }

    /// Adds a sub-agent's log to the session that has been taken. Returns warnings.
    pub fn take_companion(&mut self, log: &Path, size: &Size) -> Vec<String> {
        let name = log.file_name().unwrap_or_default().to_string_lossy();
        self.pile.set_context(json!({"file": name, "agent": facts_beside(log)}));
        let taken = File::open(log).map_err(unreadable).and_then(|file| {
            let add = |record: &Record, _| self.pile.add("", record.text).map_err(unreadable);
            each_record(buffered(size.limit(file)), add)
        });
        let warnings = taken.unwrap_or_else(|problem| vec![problem.cause]);
        warnings.into_iter().map(|warning| format!("{name}: {warning}")).collect()
    }

    fn take(&mut self, record: &Record, line: u64) -> Result<()> {
        let at_line = |problem: Problem| problem.about(&format!("Line {line}"));
        if record.has(DAMAGED_LINE) && !self.reader.is_some_and(|reader| reader.is_log) {
            return Ok(());
        } else if self.reader.is_none() && native::is_native(record) {
            self.bundles.extend(native::read(record).map_err(at_line)?);
            return Ok(());
        }
        let known = self.reader.filter(|reader| reader.is_log || (reader.recognises)(record));
        let is_open = self.reader.is_none() && self.bundles.is_empty();
        let found =
            || READERS.into_iter().filter(|_| is_open).find(|reader| (reader.recognises)(record));
        if let Some(reader) = known.or_else(found) {
            if self.reader.replace(reader).is_none() && reader.is_log {
                self.strays.clear();
                for text in &self.early {
                    self.pile.add("", text).map_err(unreadable)?;
                }
            }
            return (reader.sort)(record, &mut self.pile)
                .map_err(|error| at_line(unreadable(error)));
        }
        let mut inner = record.inner(ENVELOPES).peekable();
        if inner.peek().is_some() {
            return inner.try_for_each(|record| self.take(&record, line));
        }
        self.strays.push(line);
        self.early.extend(is_open.then(|| record.text.into()));
        if is_open && self.strays.len() > MOST_RECORDS_TO_TELL {
            Err(unknown(self.strays[0]))
        } else {
            Ok(())
        }
    }

    /// The header comes first, and all after it are samples.
    fn take_from_zip(&mut self, record: &Record) -> Result<()> {
        if (inspect::READER.recognises)(record) {
            self.reader = Some(&inspect::READER);
        }
        self.reader
            .map_or(Ok(()), |reader| (reader.sort)(record, &mut self.pile).map_err(unreadable))
    }
}

fn unknown(line: u64) -> Problem {
    Problem::new(format!("Line {line}: this is JSON, but no trace in a known format."), KNOWN)
}
