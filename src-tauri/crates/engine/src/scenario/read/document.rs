//! `scenario.toml` as plain values, with a way back from each to its line.

use std::cell::RefCell;

use serde_json::{Map, Value, json};

use crate::files::fault::{ScenarioFault, line_at};
use crate::files::scenario::TOML_FILE;

pub struct Document<'a> {
    parsed: toml_edit::Document<&'a str>,
    /// Where each is in the text.
    line_breaks: Vec<usize>,
    pub fields: Map<String, Value>,
    /// Reading goes on after a fault, so that one check finds them all.
    pub faults: RefCell<Vec<ScenarioFault>>,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Self, ScenarioFault> {
        let parsed = toml_edit::Document::parse(text)
            .map_err(|error| syntax_fault(TOML_FILE, text, error.message(), error.span()))?;
        let line_breaks = text.match_indices('\n').map(|(at, _)| at).collect();
        let fields = fields_of(&parsed.as_table().clone().into_inline_table());
        Ok(Self { line_breaks, fields, parsed, faults: RefCell::default() })
    }

    /// `path` holds keys, and places in lists. The line is that of the last part that exists.
    pub fn line_of(&self, path: &[String]) -> u32 {
        let (mut item, mut span) = (self.parsed.as_item(), None);
        for step in path {
            let (key, inner) = match (item.as_table_like(), step.parse::<usize>()) {
                (Some(table), _) => (table.key(step), table.get(step)),
                (None, place) => (None, place.ok().and_then(|place| item.get(place))),
            };
            let Some(inner) = inner else { break };
            span = key.and_then(|key| key.span()).or(inner.span()).or(span);
            item = inner;
        }
        let start = span.map_or(0, |span| span.start);
        self.line_breaks.partition_point(|at| *at < start) as u32 + 1
    }

    pub fn add(&self, fault: ScenarioFault) {
        let mut faults = self.faults.borrow_mut();
        if !faults.contains(&fault) {
            faults.push(fault);
        }
    }
}

pub fn syntax_fault(
    file: &str,
    text: &str,
    message: &str,
    span: Option<std::ops::Range<usize>>,
) -> ScenarioFault {
    let line = span.map(|span| line_at(text, span.start));
    let suggestion = if message.contains("duplicate") {
        "Take one of the two away. A table that may repeat has two brackets, as in [[cases]]."
    } else if message.contains("escape") {
        "Double the backslash, or put the text in 'single quotes'."
    } else {
        "Put text in \"straight quotes\", or in \"\"\"three\"\"\" for several lines, and close every bracket."
    };
    ScenarioFault::new(
        file,
        line,
        format!("Syntax error: {}.", message.trim().trim_end_matches('.')),
        suggestion,
    )
}

fn fields_of(table: &toml_edit::InlineTable) -> Map<String, Value> {
    table.iter().map(|(key, value)| (key.into(), json_of(value))).collect()
}

fn json_of(value: &toml_edit::Value) -> Value {
    use toml_edit::Value::{Array, Boolean, Datetime, Float, InlineTable, Integer, String};
    match value {
        String(text) => text.value().replace("\r\n", "\n").into(),
        Integer(number) => json!(number.value()),
        Float(number) => json!(number.value()),
        Boolean(flag) => json!(flag.value()),
        Datetime(date) => date.value().to_string().into(),
        Array(items) => items.iter().map(json_of).collect(),
        InlineTable(table) => fields_of(table).into(),
    }
}
