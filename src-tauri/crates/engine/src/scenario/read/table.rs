//! One table of `scenario.toml`. It remembers which keys it was asked for, so it can tell a misspelt one.

use std::cell::{Cell, RefCell};

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::document::Document;
use crate::files::fault::ScenarioFault;
use crate::files::scenario::TOML_FILE;
use crate::text::suggestions::{did_you_mean, nearest};

/// Below a header, such a key belongs to that table, which surprises most people.
const TOP_LEVEL_KEYS: [&str; 11] = [
    "workflow_answer",
    "state",
    "aids",
    "title",
    "summary",
    "tools",
    "live_tools",
    "mcp_tools",
    "needs_approval",
    "stop_rule",
    "suggested_bots",
];

pub struct Table<'a> {
    pub document: &'a Document<'a>,
    path: Vec<String>,
    pub fields: &'a Map<String, Value>,
    asked: RefCell<Vec<&'a str>>,
    /// Each key, with how to write it.
    missing: RefCell<Vec<(&'a str, String)>>,
    takes_any_key: Cell<bool>,
}

/// A type that a key's value can have.
pub trait Written: DeserializeOwned + Default {
    const WORDS: &str;
    const EXAMPLE: &str;
}

macro_rules! written {
    ($($kind:ty: $words:literal, $example:literal;)*) => {$(
        impl Written for $kind {
            const WORDS: &str = $words;
            const EXAMPLE: &str = $example;
        }
    )*};
}

written! {
    String: "text", "\"…\"";
    bool: "true or false", "true";
    u32: "a whole number", "3";
    f64: "a number", "0.5";
    Vec<String>: "a list of names", "[\"one\", \"another\"]";
    Vec<Value>: "a list", "[…]";
    Map<String, Value>: "a table", "{ name = 1 }";
    Value: "a value", "1";
}

impl<'a> Table<'a> {
    pub fn root_of(document: &'a Document<'a>) -> Self {
        Self::new(document, Vec::new(), &document.fields)
    }

    fn new(document: &'a Document<'a>, path: Vec<String>, fields: &'a Map<String, Value>) -> Self {
        let (asked, missing, takes_any_key) = Default::default();
        Self { document, path, fields, asked, missing, takes_any_key }
    }

    pub fn optional<T: Written>(&self, key: &'a str) -> Option<T> {
        let value = T::deserialize(self.ask(key)?).ok();
        if value.is_none() {
            let suggestion = format!("Write it like {key} = {}.", T::EXAMPLE);
            self.fault(&[key], format!("\"{key}\" must be {}.", T::WORDS), suggestion);
        }
        value
    }

    /// After a fault it returns an empty value, which no run ever sees.
    pub fn required<T: Written>(&self, key: &'a str) -> T {
        self.needs(key, format!("{key} = {}", T::EXAMPLE));
        self.optional(key).unwrap_or_default()
    }

    pub fn needs(&self, key: &'a str, how_to_write_it: String) {
        if !self.fields.contains_key(key) {
            self.missing.borrow_mut().push((key, how_to_write_it));
        }
    }

    /// A text that is one of `choices`, as the type that has those names.
    pub fn choice<T: DeserializeOwned>(&self, key: &'a str, choices: &[&str]) -> Option<T> {
        let written: String = self.optional(key)?;
        if !choices.contains(&written.as_str()) {
            let cause = format!("\"{key}\" cannot be \"{written}\".");
            self.fault(&[key], cause, did_you_mean(&written, choices));
            return None;
        }
        T::deserialize(Value::from(written)).ok()
    }

    pub fn table(&self, key: &'a str) -> Option<Table<'a>> {
        let fields = self.ask(key)?.as_object();
        if fields.is_none() {
            let suggestion =
                format!("Write it like [{}], with its keys below.", self.header_of(key));
            self.fault(&[key], format!("\"{key}\" must be a table."), suggestion);
        }
        Some(Table::new(self.document, self.path_to(&[key]), fields?))
    }

    pub fn tables(&self, key: &'a str) -> Vec<Table<'a>> {
        let Some(value) = self.ask(key) else { return Vec::new() };
        let table = |(place, item): (usize, &'a Value)| {
            Some(Table::new(
                self.document,
                self.path_to(&[key, &place.to_string()]),
                item.as_object()?,
            ))
        };
        let tables =
            value.as_array().and_then(|items| items.iter().enumerate().map(table).collect());
        tables.unwrap_or_else(|| {
            let suggestion = format!("Begin each with [[{}]].", self.header_of(key));
            self.fault(&[key], format!("\"{key}\" must be a list of tables."), suggestion);
            Vec::new()
        })
    }

    pub fn at_least_one(&self, key: &'a str) -> Vec<Table<'a>> {
        let header = format!("[[{}]]", self.header_of(key));
        if self.fields.get(key).and_then(Value::as_array).is_some_and(Vec::is_empty) {
            self.fault(&[key], format!("\"{key}\" is empty."), "Add at least one.");
        }
        self.needs(key, header);
        self.tables(key)
    }

    /// For when a fault has left it unknown which keys belong here.
    pub fn allow_any_key(&self) {
        self.takes_any_key.set(true);
    }

    /// `below` leads from this table to what is wrong.
    pub fn fault(&self, below: &[&str], cause: impl Into<String>, suggestion: impl Into<String>) {
        self.document.add(self.fault_at(below, cause, suggestion));
    }

    pub fn fault_at(
        &self,
        below: &[&str],
        cause: impl Into<String>,
        suggestion: impl Into<String>,
    ) -> ScenarioFault {
        let line = self.document.line_of(&self.path_to(below));
        ScenarioFault::new(TOML_FILE, Some(line), cause, suggestion)
    }

    pub fn line(&self) -> u32 {
        self.document.line_of(&self.path)
    }

    fn ask(&self, key: &'a str) -> Option<&'a Value> {
        let mut asked = self.asked.borrow_mut();
        if !asked.contains(&key) {
            asked.push(key);
        }
        self.fields.get(key)
    }

    fn path_to(&self, below: &[&str]) -> Vec<String> {
        self.path.iter().cloned().chain(below.iter().map(|step| step.to_string())).collect()
    }

    fn header_of(&self, key: &str) -> String {
        let mut keys = self.path_to(&[key]);
        keys.retain(|step| step.parse::<usize>().is_err());
        keys.join(".")
    }
}

/// Once it has been read, the keys that nobody asked for are unknown.
impl Drop for Table<'_> {
    fn drop(&mut self) {
        let (asked, mut missing) = (self.asked.take(), self.missing.take());
        let unknown = self.fields.keys().filter(|key| !asked.contains(&key.as_str()));
        for key in unknown.filter(|_| !self.takes_any_key.get()) {
            // A misspelt key is one fault, and not a missing one as well.
            missing.retain(|(wanted, _)| Some(*wanted) != nearest(key, &asked));
            let suggestion = if TOP_LEVEL_KEYS.contains(&key.as_str()) {
                "Move it to the top of the file, above the first [table].".into()
            } else {
                did_you_mean(key, &asked)
            };
            self.fault(&[key], format!("There is no key called \"{key}\" here."), suggestion);
        }
        for (key, how) in missing {
            self.fault(&[], format!("\"{key}\" is missing."), format!("Add {how}."));
        }
    }
}
