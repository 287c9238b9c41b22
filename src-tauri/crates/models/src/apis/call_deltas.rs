//! Puts tool calls together from the deltas of a Chat Completions stream.
//!
//! The index may be missing, or 0 for every call. The id may be missing, late or reused. The
//! name may be repeated, or come in pieces. What can be relied on is that arguments which are
//! whole JSON will not grow.

use serde_json::{Map, Value};

use crate::json::{append, text};

#[derive(Default)]
pub struct CallDeltas {
    pub calls: Vec<CallParts>,
}

#[derive(Default)]
pub struct CallParts {
    index: Option<u64>,
    pub id: String,
    pub name: String,
    pub arguments: Value,
    /// Where Gemini puts its signature.
    pub extra_content: Value,
    /// Whether its name came once more after its arguments were whole.
    was_named_again: bool,
}

impl CallParts {
    fn of(delta: &Value) -> Self {
        let arguments = &delta["function"]["arguments"];
        Self {
            index: delta["index"].as_u64(),
            id: text(&delta["id"]).into(),
            name: text(&delta["function"]["name"]).into(),
            arguments: if arguments == "" { Value::Null } else { arguments.clone() },
            extra_content: delta["extra_content"].clone(),
            was_named_again: false,
        }
    }

    fn is_whole(&self) -> bool {
        let json = text(&self.arguments).trim_end();
        self.arguments.is_object()
            || (json.ends_with('}') && serde_json::from_str::<Map<_, _>>(json).is_ok())
    }

    fn has_arguments(&self) -> bool {
        self.arguments.is_object() || !text(&self.arguments).trim().is_empty()
    }

    fn could_own(&self, more: &Self) -> bool {
        (more.index.is_none() || self.index == more.index)
            && (more.id.is_empty() || self.id.is_empty() || self.id == more.id)
    }

    /// Whether `more` starts the next call, although its index and id do not say so.
    fn is_followed_by(&self, more: &Self) -> bool {
        let both_named = !more.name.is_empty() && !self.name.is_empty();
        let is_other_tool = both_named && more.name != self.name;
        if self.is_whole() {
            return is_other_tool || (more.has_arguments() && (both_named || self.was_named_again));
        }
        // With neither index nor id to go by, a name does, even after a call without arguments.
        let is_bare = more.index.is_none() && more.id.is_empty();
        is_bare && (is_other_tool || (both_named && self.id.is_empty() && !self.has_arguments()))
    }

    fn extend(&mut self, more: Self) {
        self.was_named_again |= more.name == self.name && self.is_whole();
        // An empty object can hold the place of the real arguments.
        if self.arguments == "{}" && more.has_arguments() {
            self.arguments = Value::Null;
        }
        if self.id.is_empty() {
            self.id = more.id;
        }
        if self.name != more.name {
            self.name.push_str(&more.name);
        }
        match more.arguments {
            Value::Null => {}
            Value::String(piece) => append(&mut self.arguments, &piece),
            whole => self.arguments = whole,
        }
        if more.extra_content.is_object() {
            self.extra_content = more.extra_content;
        }
    }
}

impl CallDeltas {
    pub fn add_whole(&mut self, call: &Value) {
        self.calls.push(CallParts::of(call));
    }

    pub fn add(&mut self, delta: &Value) {
        let mut more = CallParts::of(delta);
        let earlier = self.calls.iter_mut().rev().find(|call| call.could_own(&more));
        match earlier {
            // Some servers end by sending the whole call once more.
            Some(call)
                if !more.id.is_empty()
                    && more.is_whole()
                    && (&more.name, &more.arguments) == (&call.name, &call.arguments)
                    && more.id == call.id => {}
            Some(call) if !call.is_followed_by(&more) => call.extend(more),
            _ => {
                // The name of a second call of the same tool looks like a repeat, until more comes.
                let last = self
                    .calls
                    .last()
                    .filter(|last| last.index == more.index && last.was_named_again);
                if let Some(last) = last.filter(|_| more.name.is_empty()) {
                    more.name.clone_from(&last.name);
                }
                self.calls.push(more);
            }
        }
    }
}
