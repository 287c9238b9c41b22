//! The designs, from the least autonomy to the most.
//!
//! A bot is a plain async function. All that it does to the world goes through its
//! `Context`, so it needs to know nothing of recording, limits or cancelling.

mod agent;
mod plain;
mod workflow;

use passlight_trace::{Problem, Result, StopReason};

use crate::Scenario;
use crate::gate::{Context, Stop};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bot {
    Plain,
    Workflow,
    Agent,
}

/// How a bot ended by itself.
pub struct Ending {
    pub answer: String,
    pub reason: StopReason,
}

impl Bot {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Workflow, Self::Agent];

    pub fn named(id: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|bot| bot.id() == id.trim()).ok_or_else(|| {
            let ids = Self::ALL.map(Self::id).join(", ");
            Problem::new(format!("There is no bot called \"{id}\"."), format!("Choose from {ids}."))
        })
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Workflow => "workflow",
            Self::Agent => "agent",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Plain => "Plain call",
            Self::Workflow => "Workflow",
            Self::Agent => "Agent",
        }
    }

    pub fn tagline(self) -> &'static str {
        match self {
            Self::Plain => "Text in, text out. No tools.",
            Self::Workflow => "Code sets the steps. The model fills in.",
            Self::Agent => "The model sets the steps, and stops.",
        }
    }

    pub fn has_tools(self) -> bool {
        self != Self::Plain
    }

    pub(crate) async fn run(
        self,
        cx: &Context<'_>,
        scenario: &Scenario,
        prompt: &str,
    ) -> Result<Ending, Stop> {
        match self {
            Self::Plain => plain::run(cx, scenario, prompt).await,
            Self::Workflow => workflow::run(cx, scenario, prompt).await,
            Self::Agent => agent::run(cx, scenario, prompt).await,
        }
    }
}
