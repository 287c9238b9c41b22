//! A scenario is a task for all the bots: prompts, tools, a workflow and cases.

mod file;
mod values;

use std::sync::LazyLock;

use passlight_trace::{Author, Message, Problem, Result, StageOutline, ToolSpec};
use serde::Deserialize;
use serde_json::{Map, Value};

pub use self::values::Values;
use crate::Expectation;
use crate::form::Form;
use crate::judge::Judge;
use crate::tools::Toolbox;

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
    pub(crate) plain: Briefing,
    pub(crate) workflow: Vec<Stage>,
    pub(crate) agent: Briefing,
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

/// What the host tells the model before the prompt.
pub struct Briefing {
    pub system: String,
    pub examples: Vec<Message>,
}

pub struct Stage {
    pub name: String,
    pub condition: Option<Condition>,
    pub work: Work,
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

    pub fn stage_outlines(&self) -> Vec<StageOutline> {
        let outline = |stage: &Stage| {
            let worker =
                if matches!(stage.work, Work::Tool { .. }) { Author::Tool } else { Author::Model };
            StageOutline { name: stage.name.clone(), worker }
        };
        self.workflow.iter().map(outline).collect()
    }
}
