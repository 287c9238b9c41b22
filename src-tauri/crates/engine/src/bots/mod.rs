//! The designs, from the least autonomy to the most.
//!
//! A bot is a plain async function. All that it does to the world goes through its
//! `Context`, so it needs to know nothing of recording, limits or cancelling.

pub mod agent;
mod code;
mod plain;
mod planner;
mod program;
mod structured;
mod workflow;

pub mod designs;
pub mod parts;
mod roster;
mod source;

use passlight_trace::{Setup, StopReason};

use self::designs::Designs;
pub use self::designs::jinja::TEMPLATES;
pub use self::roster::{Abilities, Bot, Flow};
pub use self::source::{BotSource, line_at};
use crate::gate::{Context, Stop};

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

/// `None` if there is no design for this bot.
pub async fn run(
    bot: Bot,
    cx: &Context<'_>,
    designs: &Designs,
    setup: &Setup,
) -> Option<Result<Ending, Stop>> {
    let prompt = &setup.prompt;
    Some(match bot {
        Bot::Program => match &setup.facts {
            Some(form) => program::run(cx, designs.program.as_ref()?, form).await,
            None => Err(Stop::NoForm),
        },
        Bot::Plain => plain::run(cx, &designs.plain, prompt).await,
        Bot::Structured => structured::run(cx, designs.structured.as_ref()?, prompt).await,
        Bot::Workflow => workflow::run(cx, designs.workflow.as_ref()?, prompt).await,
        Bot::Agent => agent::run(cx, designs.agent.as_ref()?, prompt).await,
        Bot::Code => code::run(cx, designs.code.as_ref()?, prompt).await,
        Bot::Planner => planner::run(cx, designs.planner.as_ref()?, prompt).await,
    })
}
