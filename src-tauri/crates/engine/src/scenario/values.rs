//! What a workflow carries from stage to stage. Stages read it with Jinja expressions.

use std::sync::LazyLock;

use minijinja::value::ViaDeserialize;
use minijinja::{Environment, Value as JinjaValue};
use passlight_models::new_call_id;
use passlight_trace::{Message, Problem, Result, ToolCall};
use rust_decimal::Decimal;
use serde_json::{Map, Value, json};

use super::workflow::Condition;
use super::{Stage, Work};
use crate::form::one_line_json;
use crate::money::Amount;
use crate::python;
use crate::tools::ToolResult;

static JINJA: LazyLock<Environment> = LazyLock::new(|| {
    let mut jinja = Environment::new();
    jinja.set_trim_blocks(true);
    // A template may be a stranger's, and must come to an end.
    jinja.set_fuel(Some(1_000_000));
    jinja.add_filter("dollars", |ViaDeserialize(amount): ViaDeserialize<Amount>| {
        amount.in_dollars()
    });
    jinja.add_filter("code", python::code_or_all_of);
    // Jinja's own division is binary floating point.
    jinja.add_filter("percent_to_rate", |percent: JinjaValue| {
        let exact = <Amount as serde::Deserialize>::deserialize(&percent);
        // What is no usable number stays as it is, for the tool to refuse.
        exact.map_or(percent, |Amount(exact)| {
            JinjaValue::from_serialize(Amount(exact / Decimal::ONE_HUNDRED))
        })
    });
    jinja
});

/// Where a `reply` stage puts its text, unless it names another place.
pub const ANSWER: &str = "answer";

pub struct Values(Map<String, Value>);

impl Values {
    pub fn of(fields: Map<String, Value>) -> Self {
        Self(fields)
    }

    pub fn starting_with(prompt: &str) -> Self {
        Self(Map::from_iter([("prompt".into(), json!(prompt))]))
    }

    pub fn prompt(&self) -> Message {
        Message::user(self.text("prompt"))
    }

    pub fn message(&self, template: &str) -> Result<Message> {
        self.render(template).map(Message::from_host)
    }

    pub fn answer(&self) -> String {
        self.0.get(ANSWER).map(in_words).unwrap_or_default()
    }

    pub fn add_fields(&mut self, fields: Map<String, Value>) {
        self.0.extend(fields);
    }

    /// A tool's error is kept as `error`, for the model to explain in its reply.
    pub fn add_result(&mut self, name: &str, result: ToolResult) {
        match result {
            Ok(value) => self.0.insert(name.into(), value),
            Err(error) => self.0.insert("error".into(), json!(error)),
        };
    }

    pub fn reason_to_skip(&self, stage: &Stage) -> Result<Option<String>> {
        if matches!(stage.work, Work::Tool { .. }) && self.0.contains_key("error") {
            return Ok(Some("An earlier tool failed.".into()));
        }
        match &stage.condition {
            Some(Condition { when, otherwise }) if !self.evaluate(when)?.is_true() => {
                Ok(otherwise.clone().or_else(|| Some(format!("It runs only when {when}."))))
            }
            _ => Ok(None),
        }
    }

    pub fn route<'a>(&self, on: &str, routes: &'a [Stage]) -> Result<&'a Stage> {
        routes.iter().find(|route| route.name == self.text(on)).ok_or_else(|| {
            Problem::new(
                format!("The workflow has no route for this {on}."),
                "Look at the stage that fills it in.",
            )
        })
    }

    /// Returns whether the check passes, and what follows from that. A tool's error fails it, and
    /// becomes `last_error` so that the next try can run its tools.
    pub fn check(&mut self, until: &str, tries_left: u32) -> Result<(bool, String)> {
        let error = self.0.remove("error");
        let has_passed = error.is_none() && self.evaluate(until)?.is_true();
        self.0.insert("last_error".into(), error.unwrap_or_default());
        let words = match (has_passed, tries_left) {
            (true, _) => format!("{until} holds, so the workflow goes on."),
            (false, 0) => format!("{until} does not hold, and that was the last try."),
            (false, _) => format!("{until} does not hold, so it tries again."),
        };
        Ok((has_passed, words))
    }

    pub fn call(&self, tool: &str, arguments: &Map<String, Value>) -> Result<ToolCall> {
        let argument = |(name, written): (&String, &Value)| match written {
            Value::String(expression) => Ok((name.clone(), json!(self.evaluate(expression)?))),
            constant => Ok((name.clone(), constant.clone())),
        };
        let arguments = Value::Object(arguments.iter().map(argument).collect::<Result<_>>()?);
        Ok(ToolCall { id: new_call_id(), name: tool.into(), arguments })
    }

    pub fn render(&self, template: &str) -> Result<String> {
        Ok(JINJA.render_str(template, &self.0).map_err(broken)?.trim().into())
    }

    fn text(&self, name: &str) -> &str {
        self.0.get(name).and_then(Value::as_str).unwrap_or_default()
    }

    fn evaluate(&self, expression: &str) -> Result<JinjaValue> {
        JINJA
            .compile_expression_owned(expression.to_owned())
            .and_then(|each| each.eval(&self.0))
            .map_err(broken)
    }
}

#[derive(Clone, Copy)]
pub enum Jinja<'a> {
    Template(&'a str),
    Expression(&'a str),
}

/// The values that it reads, or why it does not compile.
pub fn names_in(jinja: Jinja) -> Result<Vec<String>, String> {
    let names = match jinja {
        Jinja::Template(text) => {
            JINJA.template_from_str(text).map(|each| each.undeclared_variables(false))
        }
        Jinja::Expression(text) => JINJA
            .compile_expression_owned(text.to_owned())
            .map(|each| each.undeclared_variables(false)),
    };
    let mut names = Vec::from_iter(
        names.map_err(|error| error.detail().unwrap_or("it does not compile").to_owned())?,
    );
    names.retain(|name| JINJA.globals().all(|(global, _)| global != name));
    names.sort();
    Ok(names)
}

pub fn in_words(value: &Value) -> String {
    value.as_str().map_or_else(|| one_line_json(value), Into::into)
}

fn broken(error: minijinja::Error) -> Problem {
    Problem::new(
        format!("The workflow cannot use the values that it has: {error}."),
        "Look at what the model filled in, then reword the prompt or correct that stage.",
    )
}
