//! The designs, from the least autonomy to the most.
//!
//! A bot is a plain async function. All that it does to the world goes through its
//! `Context`, so it needs to know nothing of recording, limits or cancelling.

pub(crate) mod agent;
mod code;
mod plain;
pub(crate) mod planner;
mod program;
mod structured;
mod workflow;

use passlight_trace::{Problem, Result, Setup, StopReason, Switches};

use crate::Scenario;
use crate::gate::{Context, Stop};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bot {
    Program,
    Plain,
    Structured,
    Workflow,
    Agent,
    Code,
    Planner,
}

/// How a bot ended by itself.
pub struct Ending {
    pub answer: String,
    pub reason: StopReason,
    /// What the answer claims, in words, if it is data. The judge reads only words.
    pub for_the_judge: Option<String>,
}

impl Ending {
    pub fn new(answer: String, reason: StopReason) -> Self {
        Self { answer, reason, for_the_judge: None }
    }
}

impl Bot {
    pub const ALL: [Self; 7] = [
        Self::Program,
        Self::Plain,
        Self::Structured,
        Self::Workflow,
        Self::Agent,
        Self::Code,
        Self::Planner,
    ];
    pub const USUAL: [Self; 3] = [Self::Plain, Self::Workflow, Self::Agent];

    pub fn named(id: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|bot| bot.id() == id.trim()).ok_or_else(|| {
            let ids = Self::ALL.map(Self::id).join(", ");
            Problem::new(format!("There is no bot called \"{id}\"."), format!("Choose from {ids}."))
        })
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Program => "program",
            Self::Plain => "plain",
            Self::Structured => "structured",
            Self::Workflow => "workflow",
            Self::Agent => "agent",
            Self::Code => "code",
            Self::Planner => "planner",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Program => "Program",
            Self::Plain => "Plain call",
            Self::Structured => "Structured call",
            Self::Workflow => "Workflow",
            Self::Agent => "Agent",
            Self::Code => "Code agent",
            Self::Planner => "Planner",
        }
    }

    pub fn tagline(self) -> &'static str {
        match self {
            Self::Program => "A form and a function. No model.",
            Self::Plain => "Text in, text out. No tools.",
            Self::Structured => "Text in, a filled-in form out.",
            Self::Workflow => "Code sets the steps. The model fills in.",
            Self::Agent => "The model sets the steps, and stops.",
            Self::Code => "The model writes Python to act.",
            Self::Planner => "The model plans tasks, and hands them out.",
        }
    }

    pub fn needs_model(self) -> bool {
        self != Self::Program
    }

    pub fn has_tools(self) -> bool {
        !matches!(self, Self::Plain | Self::Structured)
    }

    /// Those of the switches that this bot has. The others are at their defaults.
    pub fn own_switches(self, switches: &Switches) -> Switches {
        let Switches { memory, tools_off, .. } = switches.clone();
        match self {
            Self::Program => Switches::default(),
            Self::Plain | Self::Structured | Self::Workflow => {
                Switches { memory, ..Switches::default() }
            }
            Self::Code | Self::Planner => Switches { memory, tools_off, ..Switches::default() },
            Self::Agent => switches.clone(),
        }
    }

    pub(crate) async fn run(
        self,
        cx: &Context<'_>,
        scenario: &Scenario,
        setup: &Setup,
    ) -> Result<Ending, Stop> {
        let (prompt, designs) = (&setup.prompt, &scenario.designs);
        let missing = || scenario.lacks(self);
        match self {
            Self::Program => {
                let form = setup.facts.as_ref().ok_or(Stop::NoForm)?;
                program::run(cx, designs.program.as_ref().ok_or_else(missing)?, form).await
            }
            Self::Plain => plain::run(cx, &designs.plain, prompt).await,
            Self::Structured => {
                structured::run(cx, designs.structured.as_ref().ok_or_else(missing)?, prompt).await
            }
            Self::Workflow => {
                workflow::run(cx, designs.workflow.as_ref().ok_or_else(missing)?, prompt).await
            }
            Self::Agent => {
                agent::run(cx, designs.agent.as_ref().ok_or_else(missing)?, prompt).await
            }
            Self::Code => code::run(cx, designs.code.as_ref().ok_or_else(missing)?, prompt).await,
            Self::Planner => {
                planner::run(cx, designs.planner.as_ref().ok_or_else(missing)?, prompt).await
            }
        }
    }
}
