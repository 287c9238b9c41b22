//! Finds the table in what a spreadsheet has saved or copied: its encoding, its separator and its headings.

use std::collections::BTreeMap;

use passlight_engine::typed_number::looks_like_a_number;
use passlight_trace::text::{Decoded, decode};
use passlight_trace::{Problem, Result};

use super::{name_of, role_of};

/// Of two that fit as well, the later wins. A comma is the likeliest to be part of a cell.
const SEPARATORS: [(u8, &str); 4] =
    [(b'|', "bars"), (b',', "commas"), (b';', "semicolons"), (b'\t', "tabs")];
/// How far down the headings may be.
const MOST_TITLE_ROWS: usize = 10;
const WORDS_FOR_A_TOTAL: [&str; 9] =
    ["total", "totals", "grand_total", "sum", "summe", "gesamt", "somme", "suma", "totaal"];

pub struct Sheet {
    pub headings: Vec<String>,
    pub rows: Vec<Row>,
    pub has_semicolons: bool,
    pub notes: Vec<String>,
}

pub struct Row {
    /// Where it begins in the file.
    pub line: u64,
    pub cells: Vec<String>,
}

impl Sheet {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let mut notes = Vec::new();
        let text = decoded(bytes, &mut notes)?.replace("\r\n", "\n").replace('\r', "\n");
        // Excel lets a file name its separator.
        let named = text
            .lines()
            .next()
            .and_then(|line| line.trim_matches('"').strip_prefix("sep=")?.bytes().next());
        let candidates =
            SEPARATORS.into_iter().filter(|(sign, _)| named.is_none_or(|named| named == *sign));
        let tried =
            candidates.map(|separator| (separator, rows_of(&text, separator.0, named.is_some())));
        let ((separator, its_name), mut rows) =
            tried.max_by_key(|(_, rows)| fit_of(rows)).ok_or_else(no_rows)?;

        if named.is_none() && is_one_column_of_sentences(&text, separator, &rows) {
            rows = rows_of(&text, b'\t', false);
        }
        check_quotes(&text, separator, &rows)?;

        let first = first_of_table(&rows).ok_or_else(no_rows)?;
        notes.extend(
            rows.drain(..first).map(|row| format!("Line {} was taken for a title.", row.line)),
        );
        let width = rows[0].cells.len();
        notes.extend((width > 1).then(|| format!("The columns are separated by {its_name}.")));
        let has_headings =
            rows.len() > 1 && rows[0].cells.iter().all(|cell| could_be_a_heading(cell));
        // Among short prompts, the first is one too.
        let is_like_the_rest = width == 1
            && (rows[0].cell(0).contains(',')
                || rows.iter().all(|row| could_be_a_heading(row.cell(0))));
        let has_headings = rows[0].has_known_heading() || has_headings && !is_like_the_rest;
        if has_headings && !rows[0].has_known_heading() {
            notes.push(format!("Line {} was taken for the headings.", rows[0].line));
        }
        let headings = if has_headings { rows.remove(0).cells } else { vec![String::new(); width] };
        rows.retain(|row| row.cells != headings);
        let total = rows.pop_if(|row| width > 1 && row.is_a_total());
        notes.extend(total.map(|row| format!("Line {} was taken for a total.", row.line)));
        Ok(Self { headings, rows, has_semicolons: separator == b';', notes })
    }
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn filled_cells(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    fn filled(&self) -> usize {
        self.filled_cells().count()
    }

    fn is_a_total(&self) -> bool {
        let mut cells = self.filled_cells();
        cells.next().is_some_and(|label| WORDS_FOR_A_TOTAL.contains(&name_of(label).as_str()))
            && cells.all(|cell| looks_like_a_number(cell))
    }

    /// A table copied from a chat comes with Markdown's fences and a rule under its headings.
    fn is_blank(&self) -> bool {
        let is_fence = |cell: &str| cell.trim_end_matches(char::is_alphabetic) == "```";
        let is_rule = |cell: &str| cell.contains("--") && cell.trim_matches(['-', ':']).is_empty();
        self.filled_cells().all(|cell| is_fence(cell) || is_rule(cell))
    }

    fn has_known_heading(&self) -> bool {
        self.cells.iter().any(|cell| role_of(cell).is_some())
    }
}

fn decoded(bytes: &[u8], notes: &mut Vec<String>) -> Result<String> {
    let Decoded { text, guess } = decode(bytes, None);
    if text.contains('\0') {
        return Err(Problem::new(
            "This is not text. It may be a workbook.",
            "Save the sheet as CSV, or copy its cells and paste them.",
        ));
    }
    notes.extend(
        guess.map(|name| format!("It is not UTF-8, and was read as {name}. Check its accents.")),
    );
    let is_damaged = text.contains(char::REPLACEMENT_CHARACTER);
    notes.extend(
        is_damaged
            .then(|| "Some of its characters cannot be read, and are shown as \u{fffd}.".into()),
    );
    Ok(text.into())
}

/// A spreadsheet puts no space after a separator, and a sentence puts one after each comma.
fn is_one_column_of_sentences(text: &str, separator: u8, rows: &[Row]) -> bool {
    let has_headings = rows.iter().any(|row| row.has_known_heading() && row.cells.len() > 1);
    let ends_in_a_value =
        |row: &Row| row.cells.len() > 1 && row.cells[row.cells.len() - 2].ends_with(['?', '.']);
    let is_in_a_sentence = |(at, _): (usize, &str)| {
        let is_digit = |sign: char| sign.is_ascii_digit();
        let (before, after) = (&text[..at], &text[at + 1..]);
        after.starts_with(' ') || before.ends_with(is_digit) && after.starts_with(is_digit)
    };
    separator == b','
        && !has_headings
        && !rows.iter().all(ends_in_a_value)
        && text.contains(", ")
        && text.match_indices(',').all(is_in_a_sentence)
}

/// The reader lets a stray quotation mark swallow the rows up to the next one, or drops it.
fn check_quotes(text: &str, separator: u8, rows: &[Row]) -> Result<()> {
    let lines: Vec<&str> = text.lines().collect();
    let separator = char::from(separator);
    for (place, row) in rows.iter().enumerate() {
        let end = rows.get(place + 1).map_or(lines.len(), |next| next.line as usize - 1);
        let written = lines.get(row.line as usize - 1..end).unwrap_or_default().join("\n");
        let mut rest = written.as_str();
        while !rest.is_empty() {
            if let Some(quoted) = rest.strip_prefix('"') {
                rest = after_closing_quote(quoted)
                    .filter(|rest| {
                        rest.starts_with([separator, '\n'])
                            || rest.is_empty()
                            || !row.cells.concat().contains('\n')
                    })
                    .ok_or_else(|| {
                        Problem::new(
                            format!("A quotation mark in line {} is never closed.", row.line),
                            "Close it, or save the table again from the spreadsheet.",
                        )
                    })?;
            }
            rest = rest.split_once(separator).map_or("", |(_, rest)| rest);
        }
    }
    Ok(())
}

/// Inside a quoted cell, two quotation marks stand for one.
fn after_closing_quote(mut text: &str) -> Option<&str> {
    loop {
        text = text.split_once('"')?.1;
        let Some(rest) = text.strip_prefix('"') else { return Some(text) };
        text = rest;
    }
}

fn rows_of(text: &str, separator: u8, skips_first: bool) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| {
        // The reader's position is before any empty lines that it has passed over.
        let empty_lines = |at: &csv::Position| {
            text.bytes().skip(at.byte() as usize).take_while(|byte| *byte == b'\n').count()
        };
        let line = record.position().map_or(0, |at| at.line() + empty_lines(at) as u64);
        Row { line, cells: record.iter().map(|cell| cell.trim().into()).collect() }
    };
    reader
        .records()
        .flatten()
        .skip(skips_first.into())
        .map(row)
        .filter(|row| !row.is_blank())
        .collect()
}

/// The headings, or else the first row that is as full as most.
fn first_of_table(rows: &[Row]) -> Option<usize> {
    let mut counts = BTreeMap::new();
    rows.iter().for_each(|row| *counts.entry(row.filled()).or_insert(0) += 1);
    let (usual, _) = counts.into_iter().max_by_key(|(_, rows)| *rows)?;
    let top = || rows.iter().take(MOST_TITLE_ROWS);
    // A title such as "Questions" stands alone above wider rows.
    let headings = top().position(|row| row.has_known_heading() && row.filled() >= usual.min(2));
    headings.or(top().position(|row| row.filled() >= usual)).or(Some(0))
}

/// The right separator finds headings, and gives nearly all rows the same number of cells.
fn fit_of(rows: &[Row]) -> (bool, bool, bool) {
    let Some(table) = first_of_table(rows).map(|first| &rows[first..]) else {
        return Default::default();
    };
    let width = table[0].cells.len();
    let is_even =
        table.iter().filter(|row| row.cells.len() == width).count() * 4 >= table.len() * 3;
    (table[0].has_known_heading(), is_even, width > 1)
}

fn could_be_a_heading(cell: &str) -> bool {
    cell.split_whitespace().count() <= 4
        && !cell.ends_with(['?', '.', '!'])
        && !looks_like_a_number(cell)
}

fn no_rows() -> Problem {
    Problem::new(
        "It holds no rows.",
        "Give a table with a column of prompts, and one of answers or facts.",
    )
}
