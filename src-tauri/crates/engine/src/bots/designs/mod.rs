//! What a scenario gives each of its bots to work with.

pub mod jinja;
pub mod values;
pub mod workflow;

use passlight_trace::{Problem, Result, ToolCall};
use serde_json::{Map, Value};

pub use self::values::Values;
pub use self::workflow::{Stage, Work, Workflow, count_votes};
use super::Bot;
use crate::gate::Briefing;
use crate::judge::ANSWER_FACT;
use crate::text::form::Form;
use crate::text::json::in_words;
use crate::tools::{ToolResult, Toolbox, call_of};

/// Every scenario has the plain bot, and those of the others that make sense.
pub struct Designs {
    pub program: Option<Program>,
    pub plain: Briefing,
    pub structured: Option<Structured>,
    pub workflow: Option<Workflow>,
    pub agent: Option<Briefing>,
    pub code: Option<Briefing>,
    pub planner: Option<Briefing>,
}

impl Designs {
    pub fn stages(&self) -> &[Stage] {
        self.workflow.as_ref().map_or(&[], |workflow| &workflow.stages)
    }

    pub fn has(&self, bot: Bot) -> bool {
        match bot {
            Bot::Program => self.program.is_some(),
            Bot::Workflow => self.workflow.is_some(),
            _ => !self.briefings(bot).is_empty(),
        }
    }

    pub fn briefings(&self, bot: Bot) -> Vec<&Briefing> {
        match bot {
            Bot::Program => Vec::new(),
            Bot::Plain => vec![&self.plain],
            Bot::Structured => self.structured.iter().map(|each| &each.briefing).collect(),
            Bot::Workflow => self.stages().iter().flat_map(Stage::briefings).collect(),
            Bot::Agent => self.agent.iter().collect(),
            Bot::Code => self.code.iter().collect(),
            Bot::Planner => self.planner.iter().collect(),
        }
    }
}

/// The task as a function of the facts.
pub struct Program {
    pub toolbox: Toolbox,
    pub function: String,
    /// A template over the function's `result`, and its fields if it has any.
    pub answer: String,
    /// A template over `error`. Without one, an error means that the form is wrong.
    pub on_error: Option<String>,
}

impl Program {
    pub fn call_with(&self, form: &Value) -> ToolCall {
        let mut arguments = form.clone();
        let spec = self.toolbox.spec(&self.function);
        let takes = |name| {
            spec.as_ref().is_ok_and(|spec| spec.parameters["properties"].get(name).is_some())
        };
        // These two facts are for the host.
        for name in [ANSWER_FACT, "workspace"].into_iter().filter(|name| !takes(*name)) {
            arguments.as_object_mut().map(|fields| fields.shift_remove(name));
        }
        call_of(&self.function, arguments)
    }

    pub fn answer_from(&self, result: ToolResult) -> Result<String> {
        match (result, &self.on_error) {
            (Ok(result), _) => {
                let mut fields = result.as_object().cloned().unwrap_or_default();
                fields.entry("result").or_insert(result);
                Values::of(fields).render(&self.answer)
            }
            (Err(error), Some(template)) => {
                Values::of(Map::from_iter([("error".into(), error.into())])).render(template)
            }
            (Err(error), None) => Err(Problem::new(error, "Correct the form.")),
        }
    }
}

pub struct Structured {
    pub briefing: Briefing,
    pub form: Form,
    /// A template that puts what the fields claim into words. Without one, the last field is the claim.
    pub claim: Option<String>,
}

impl Structured {
    /// Fields that cannot be put into words, such as an absurdly large sum, claim nothing.
    pub fn claim_of(&self, fields: &Map<String, Value>) -> String {
        let last_field =
            || self.form.names().last().and_then(|name| fields.get(name)).map(in_words);
        let rendered = |claim: &String| Values::of(fields.clone()).render(claim).ok();
        self.claim.as_ref().map_or_else(last_field, rendered).unwrap_or_default()
    }
}
