//! What a workflow carries from stage to stage. Stages read it with Jinja expressions.

use passlight_trace::{Message, Problem, Result, ToolCall};
use serde_json::{Map, Value, json};

use super::workflow::{Arguments, Condition};
use super::{Stage, Work, jinja};
use crate::text::json::in_words;
use crate::tools::{ToolResult, call_of};

/// Where a `reply` stage puts its text, unless it names another place.
pub const ANSWER: &str = "answer";

/// In a scenario that keeps a state, these hold it in words and as JSON.
pub const OF_THE_STATE: [&str; 2] = ["state", "result"];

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

    /// The template stands for the prompt, so its message is still the user's.
    pub fn prompt_or(&self, template: Option<&str>) -> Result<Message> {
        template.map_or(Ok(self.prompt()), |template| self.render(template).map(Message::user))
    }

    pub fn set_state(&mut self, views: Option<[Value; 2]>) {
        self.0.extend(OF_THE_STATE.map(String::from).into_iter().zip(views.into_iter().flatten()));
    }

    pub fn message(&self, template: &str) -> Result<Message> {
        self.render(template).map(Message::from_host)
    }

    /// If no stage has given one, it is a tool's error, or else the `template` filled in.
    pub fn answer(&self, template: Option<&str>) -> Result<String> {
        let given = |name| self.0.get(name).filter(|value| name == ANSWER || !value.is_null());
        match [ANSWER, "error", "last_error"].into_iter().find_map(given) {
            Some(answer) => Ok(in_words(answer)),
            None => template.map_or(Ok(String::new()), |template| self.render(template)),
        }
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
            Some(Condition { when, otherwise }) if !jinja::is_true(&self.evaluate(when)?) => {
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
        let has_passed = error.is_none() && jinja::is_true(&self.evaluate(until)?);
        self.0.insert("last_error".into(), error.unwrap_or_default());
        let words = match (has_passed, tries_left) {
            (true, _) => format!("{until} holds, so the workflow goes on."),
            (false, 0) => format!("{until} does not hold, and that was the last try."),
            (false, _) => format!("{until} does not hold, so it tries again."),
        };
        Ok((has_passed, words))
    }

    pub fn call(&self, tool: &str, arguments: &Arguments) -> Result<ToolCall> {
        let argument = |(name, written): (&String, &Value)| match written {
            Value::String(expression) => Ok((name.clone(), self.evaluate(expression)?)),
            constant => Ok((name.clone(), constant.clone())),
        };
        let arguments = match arguments {
            Arguments::Each(all) => Value::Object(all.iter().map(argument).collect::<Result<_>>()?),
            Arguments::Whole(expression) => self.evaluate(expression)?,
        };
        Ok(call_of(tool, arguments))
    }

    pub fn render(&self, template: &str) -> Result<String> {
        Ok(jinja::render(template, &self.0).map_err(broken)?.trim().into())
    }

    fn text(&self, name: &str) -> &str {
        self.0.get(name).and_then(Value::as_str).unwrap_or_default()
    }

    fn evaluate(&self, expression: &str) -> Result<Value> {
        jinja::evaluate(expression, &self.0).map_err(broken)
    }
}

fn broken(error: String) -> Problem {
    Problem::new(
        format!("The workflow cannot use the values that it has: {error}."),
        "Look at what the model filled in, then reword the prompt or correct that stage.",
    )
}
