//! A scenario is a task for all the bots: prompts, tools, a workflow and cases.

mod briefing;
mod file;
mod values;

use std::sync::LazyLock;

use passlight_models::new_call_id;
use passlight_trace::{Author, Problem, Result, StageOutline, ToolCall, ToolSpec};
use serde::Deserialize;
use serde_json::{Map, Value};

pub use self::briefing::Briefing;
pub use self::values::Values;
use crate::form::Form;
use crate::judge::Judge;
use crate::tools::{ToolResult, Toolbox};
use crate::{Bot, Expectation};

/// The folders under `assets/scenarios`, in the order in which they are offered.
const BUNDLED: [&str; 2] = ["bill", "trip"];

pub struct Scenario {
    pub id: String,
    pub title: String,
    pub summary: String,
    /// Whether the answers exist only in made-up data that the tools can reach.
    pub sample_data: bool,
    pub cases: Vec<Case>,
    pub(crate) tools: Toolbox,
    pub(crate) program: Program,
    pub(crate) plain: Briefing,
    pub(crate) structured: Structured,
    pub(crate) workflow: Vec<Stage>,
    pub(crate) agent: Briefing,
    pub(crate) code: Briefing,
    judge: Judge,
}

/// A prompt, with the facts behind it. The right answer is computed from them.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub id: String,
    pub title: String,
    pub prompt: String,
    pub facts: Value,
}

/// The task as a function of the facts.
pub struct Program {
    pub toolbox: Toolbox,
    function: String,
    /// A template over the function's result.
    answer: String,
}

impl Program {
    pub fn call_with(&self, form: &Value) -> ToolCall {
        ToolCall { id: new_call_id(), name: self.function.clone(), arguments: form.clone() }
    }

    pub fn answer_from(&self, result: ToolResult) -> Result<String> {
        let result = result.map_err(|error| Problem::new(error, "Correct the form."))?;
        Values::of(result.as_object().cloned().unwrap_or_default()).render(&self.answer)
    }
}

pub struct Structured {
    pub briefing: Briefing,
    pub form: Form,
    /// A template that puts what the fields claim into words.
    claim: String,
}

impl Structured {
    /// Fields that cannot be put into words, such as an absurdly large sum, claim nothing.
    pub fn claim_of(&self, fields: &Map<String, Value>) -> String {
        Values::of(fields.clone()).render(&self.claim).unwrap_or_default()
    }
}

pub struct Stage {
    pub name: String,
    pub condition: Option<Condition>,
    pub work: Work,
}

impl Stage {
    fn briefing(&self) -> Option<&Briefing> {
        match &self.work {
            Work::Extract { briefing, .. } | Work::Reply { briefing, .. } => Some(briefing),
            Work::Tool { .. } => None,
        }
    }
}

#[derive(Deserialize)]
pub struct Condition {
    /// The stage is skipped unless this expression is true.
    pub when: String,
    /// Why it was skipped, in words for a learner.
    pub otherwise: Option<String>,
}

pub enum Work {
    /// The model pulls fields out of the prompt.
    Extract { briefing: Briefing, form: Form },
    /// The host calls a tool. Each argument is an expression over the values so far.
    Tool { tool: String, arguments: Map<String, Value>, save_as: String },
    /// The model words the answer. `message` is a template over the values so far.
    Reply { briefing: Briefing, message: String },
}

impl Scenario {
    pub fn bundled() -> Result<&'static [Self]> {
        static ALL: LazyLock<Result<Vec<Scenario>>> =
            LazyLock::new(|| BUNDLED.into_iter().map(file::load).collect());
        ALL.as_deref().map_err(Clone::clone)
    }

    pub fn named(id: &str) -> Result<&'static Self> {
        Self::bundled()?.iter().find(|scenario| scenario.id == id).ok_or_else(|| {
            let remedy = format!("Choose from {}.", BUNDLED.join(", "));
            Problem::new(format!("There is no scenario called \"{id}\"."), remedy)
        })
    }

    /// The case with this id, or the first one.
    pub fn case(&self, id: Option<&str>) -> Result<&Case> {
        self.cases.iter().find(|case| id.is_none_or(|id| case.id == id)).ok_or_else(|| {
            let ids: Vec<&str> = self.cases.iter().map(|case| case.id.as_str()).collect();
            Problem::new(
                format!(
                    "The scenario {} has no case called \"{}\".",
                    self.id,
                    id.unwrap_or_default()
                ),
                format!("Choose from {}.", ids.join(", ")),
            )
        })
    }

    /// Computes the right answer.
    pub fn expectation(&self, facts: &Value) -> Result<Expectation> {
        self.judge.expectation(facts).map_err(|reason| {
            let sample = self.cases.first().map(|case| case.facts.to_string()).unwrap_or_default();
            Problem::new(
                format!("The facts cannot be used: {}.", reason.trim_end_matches('.')),
                format!("Write them like {sample}."),
            )
        })
    }

    pub fn tool_specs(&self) -> Vec<ToolSpec> {
        self.tools.specs()
    }

    /// The function that the `program` bot runs. Its arguments are the facts.
    pub fn program_spec(&self) -> Result<ToolSpec> {
        self.program.toolbox.spec(&self.program.function).cloned().map_err(Problem::without_remedy)
    }

    /// A workflow has one for each stage that calls the model.
    pub fn briefings(&self, bot: Bot) -> Vec<&Briefing> {
        match bot {
            Bot::Program => Vec::new(),
            Bot::Plain => vec![&self.plain],
            Bot::Structured => vec![&self.structured.briefing],
            Bot::Workflow => self.workflow.iter().filter_map(Stage::briefing).collect(),
            Bot::Agent => vec![&self.agent],
            Bot::Code => vec![&self.code],
        }
    }

    pub fn stage_outlines(&self) -> Vec<StageOutline> {
        let outline = |stage: &Stage| {
            let worker =
                if matches!(stage.work, Work::Tool { .. }) { Author::Tool } else { Author::Model };
            StageOutline { name: stage.name.clone(), worker }
        };
        self.workflow.iter().map(outline).collect()
    }
}
