//! Cuts a stream of JSON into records, so that only one is in memory at a time.
//!
//! A record is an object at the top level or in a top-level list. So one object, a list
//! of them and one per line all read alike, however they are indented.

use std::collections::BTreeMap;
use std::io::BufRead;

use passlight_trace::{Problem, Result};
use serde_json::Value;
use serde_json::value::RawValue;

use super::repair::{Scanned, Scanner};
use super::unreadable;
use crate::json::cause_of;

pub const LARGEST_RECORD: usize = 512_000_000;
const DEEPEST: usize = 120;
const REMEDY: &str = "Correct it there, or export it again.";

/// A record whose syntax has been checked, and whose fields are parsed only if they are needed.
pub struct Record<'a> {
    pub text: &'a str,
    fields: BTreeMap<String, &'a RawValue>,
    /// Records of one top-level list share this number.
    pub list: u64,
}

impl<'a> Record<'a> {
    pub fn parse(text: &'a str, list: u64) -> serde_json::Result<Self> {
        Ok(Self { text, fields: serde_json::from_str(text)?, list })
    }

    pub fn has(&self, name: &str) -> bool {
        self.json(name) != "null"
    }

    pub fn has_list(&self, name: &str) -> bool {
        self.json(name).starts_with('[')
    }

    /// The first of these fields that is there and not null.
    pub fn first(&self, names: &[&str]) -> Value {
        let found = names.iter().find(|name| self.has(name));
        found.and_then(|name| serde_json::from_str(self.json(name)).ok()).unwrap_or_default()
    }

    /// The objects in these fields' lists.
    pub fn inner(&self, names: &[&str]) -> impl Iterator<Item = Record<'a>> + use<'a> {
        let items = |name: &&str| {
            serde_json::from_str::<Vec<&RawValue>>(self.json(name)).unwrap_or_default()
        };
        let (items, list): (Vec<_>, _) = (names.iter().flat_map(items).collect(), self.list);
        items.into_iter().filter_map(move |item| Record::parse(item.get(), list).ok())
    }

    pub fn without(&self, names: &[&str]) -> Value {
        let kept = self.fields.keys().filter(|name| !names.contains(&name.as_str()));
        kept.map(|name| (name.clone(), self.first(&[name]))).collect()
    }

    pub fn json(&self, name: &str) -> &'a str {
        self.fields.get(name).map_or("null", |field| field.get())
    }
}

/// The one field of a record that stands for a damaged line. It holds that line's beginning.
pub const DAMAGED_LINE: &str = "damaged_line";
const KEPT_OF_A_DAMAGED_LINE: usize = 1000;

/// Visits each record with the line that it begins on. Returns warnings.
///
/// A log that has a record on each line survives a damaged one, as a crash while writing leaves it.
pub fn each_record(
    input: impl BufRead,
    mut visit: impl FnMut(&Record, u64) -> Result<()>,
) -> Result<Vec<String>> {
    let mut stream = Stream { input, line: 1, column: 1, open_lists: 0, lists: 0 };
    let (mut warnings, mut has_bad_bytes) = (Vec::new(), false);
    let mut damage = Damage::default();
    loop {
        match stream.skip_to_record()? {
            Next::End => break,
            Next::Record => {}
            Next::Other(problem) => {
                damage.add(problem, stream.line, stream.open_lists == 0)?;
                stream.skip_line()?;
                continue;
            }
        }
        let (line, column) = (stream.line, stream.column);
        let (bytes, is_whole) = stream.take_record(damage.has_one_per_line)?;
        let text =
            str::from_utf8(&bytes).map_or_else(|_| String::from_utf8_lossy(&bytes), Into::into);
        let is_one_line = stream.open_lists == 0 && !text.trim_end().contains('\n');
        // Half a number, such as `1.`, would pass for a mistake and not for an early end.
        let unclosed = || text.trim_end().trim_end_matches(['.', 'e', 'E', '+', '-']);
        match Record::parse(if is_whole { &text } else { unclosed() }, stream.lists) {
            Ok(record) => visit(&record, line)?,
            Err(error) => {
                if stream.line == line && is_one_line {
                    stream.skip_line()?;
                }
                if error.is_eof()
                    && damage.sound > 0
                    && stream.open_lists == 0
                    && stream.is_at_end()?
                {
                    warnings.push(format!(
                        "The last record, on line {line}, is cut off and was left out."
                    ));
                    break;
                }
                damage.add(syntax_error(&error, line, column), line, is_one_line)?;
                let beginning = &text[..text.floor_char_boundary(KEPT_OF_A_DAMAGED_LINE)];
                let stub = serde_json::json!({DAMAGED_LINE: beginning}).to_string();
                Record::parse(&stub, 0).map_or(Ok(()), |stub| visit(&stub, line))?;
                continue;
            }
        }
        if text.len() != bytes.len() && !std::mem::replace(&mut has_bad_bytes, true) {
            warnings.push(format!(
                "From line {line} on, bytes that are not UTF-8 were replaced by \u{fffd}."
            ));
        }
        (damage.sound, damage.has_one_per_line) = (damage.sound + 1, is_one_line);
    }
    if stream.open_lists > 0 {
        return Err(damage.first_or(stream.problem("it ends before its list does")));
    }
    warnings.extend(damage.into_warning()?);
    Ok(warnings)
}

#[derive(Default)]
struct Damage {
    /// With its line.
    first: Option<(Problem, u64)>,
    lines: u64,
    sound: u64,
    /// Going by the latest sound record.
    has_one_per_line: bool,
}

impl Damage {
    /// Fails unless what is damaged is one line among more that are sound.
    fn add(&mut self, problem: Problem, line: u64, is_one_line: bool) -> Result<()> {
        if !is_one_line || self.lines > self.sound || self.sound > 0 && !self.has_one_per_line {
            return Err(self.first_or(problem));
        }
        self.lines += 1;
        self.first.get_or_insert((problem, line));
        Ok(())
    }

    fn first_or(&mut self, problem: Problem) -> Problem {
        self.first.take().map_or(problem, |(first, _)| first)
    }

    fn into_warning(self) -> Result<Option<String>> {
        match self.first {
            Some((problem, _)) if self.sound <= self.lines => Err(problem),
            Some((_, line)) => Ok(Some(format!(
                "Damaged lines were left out: {} in all, the first on line {line}.",
                self.lines
            ))),
            None => Ok(None),
        }
    }
}

enum Next {
    Record,
    End,
    Other(Problem),
}

struct Stream<R> {
    input: R,
    line: u64,
    /// In bytes.
    column: u64,
    open_lists: usize,
    lists: u64,
}

impl<R: BufRead> Stream<R> {
    fn skip_to_record(&mut self) -> Result<Next> {
        while let Some(byte) = self.next_after_space()? {
            match byte {
                b'{' => return Ok(Next::Record),
                b'[' if self.open_lists == DEEPEST => return Err(self.too_deep()),
                b'[' => (self.open_lists, self.lists) = (self.open_lists + 1, self.lists + 1),
                b']' if self.open_lists > 0 => self.open_lists -= 1,
                // Files that were joined may each have a BOM, and a power cut leaves zeros.
                b',' | 0 | 0xef | 0xbb | 0xbf => {}
                _ => {
                    let remedy = "A trace is JSON, OTLP protobuf or an Inspect log.".into();
                    return Ok(Next::Other(Problem {
                        remedy,
                        ..self.problem("this is not a JSON object")
                    }));
                }
            }
            self.advance(1)?;
        }
        Ok(Next::End)
    }

    fn skip_line(&mut self) -> Result<()> {
        self.input.skip_until(b'\n').map_err(unreadable)?;
        (self.line, self.column) = (self.line + 1, 1);
        Ok(())
    }

    /// With whether it was closed. If not, it is broken, and as much is returned as shows where.
    fn take_record(&mut self, is_one_per_line: bool) -> Result<(Vec<u8>, bool)> {
        let (mut scanner, line) = (Scanner::new(is_one_per_line), self.line);
        loop {
            let chunk = self.input.fill_buf().map_err(unreadable)?;
            let (count, scanned) =
                if chunk.is_empty() { (0, Scanned::Broken) } else { scanner.scan(chunk, DEEPEST) };
            self.advance(count)?;
            match scanned {
                Scanned::TooDeep => return Err(self.too_deep()),
                Scanned::Unfinished if scanner.text.len() > LARGEST_RECORD => {
                    let cause = format!(
                        "Line {line}: this record is larger than 512 MB, which is the limit for one."
                    );
                    return Err(Problem::new(cause, "Export it in batches, one per line."));
                }
                Scanned::Unfinished => {}
                ending => return Ok((scanner.text, ending == Scanned::Whole)),
            }
        }
    }

    fn is_at_end(&mut self) -> Result<bool> {
        Ok(self.next_after_space()?.is_none())
    }

    fn next_after_space(&mut self) -> Result<Option<u8>> {
        loop {
            let chunk = self.input.fill_buf().map_err(unreadable)?;
            let rest = chunk.trim_ascii_start();
            let (next, spaces) = (rest.first().copied(), chunk.len() - rest.len());
            self.advance(spaces)?;
            if next.is_some() || spaces == 0 {
                return Ok(next);
            }
        }
    }

    fn advance(&mut self, count: usize) -> Result<()> {
        let passed = &self.input.fill_buf().map_err(unreadable)?[..count];
        self.line += memchr::memchr_iter(b'\n', passed).count() as u64;
        self.column = memchr::memrchr(b'\n', passed)
            .map_or(self.column + count as u64, |last| (count - last) as u64);
        self.input.consume(count);
        Ok(())
    }

    fn too_deep(&self) -> Problem {
        self.problem(&format!("it is nested more than {DEEPEST} deep, which is the limit"))
    }

    fn problem(&self, cause: &str) -> Problem {
        Problem::new(format!("Line {}, column {}: {cause}.", self.line, self.column), REMEDY)
    }
}

/// `line` and `column` are where the record begins.
fn syntax_error(error: &serde_json::Error, line: u64, column: u64) -> Problem {
    let cause = if error.is_eof() { "the record breaks off".into() } else { cause_of(error) };
    let column = error.column() as u64 + if error.line() <= 1 { column - 1 } else { 0 };
    let line = line + error.line().saturating_sub(1) as u64;
    Problem::new(format!("Line {line}, column {column}: {cause}."), REMEDY)
}
