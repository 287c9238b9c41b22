//! Bots, tools and scenarios, and the gate that records all that a bot does.
//!
//! Start with `bots/agent.rs`: it is the loop from the slide.
//! Each module uses only those that are listed below it.

// Runs one bot, from its prompt to its verdict.
mod lane;
// What a log of an earlier release leaves unsaid.
mod old_logs;
// A task for the bots, read from its files.
mod scenario;
// The bundled tasks, each with its tools, its program and its judge.
mod demos;
// The designs, from a plain call to a planner.
mod bots;
// Holds a run against the right answer.
mod judge;
// Records, pauses and replays every effect of a bot.
mod gate;
// What a lane's state means.
mod keeper;
// What a model can call, and the ways to offer it.
mod tools;
// A scenario's functions, a model's cells and a project's tests.
mod python;
// The assets, a scenario's folder and a lane's virtual workspace.
pub mod files;
// JSON, numbers and names, as models and people write them.
mod text;

pub use bots::{Abilities, Bot, BotSource, Flow, TEMPLATES};
pub use demos::catalogue::{BuiltInTool, reach_of};
pub use files::fault::ScenarioFault;
pub use files::workspace::{File, Workspace};
pub use gate::debug::{Brakes, Fork, Order, Waiting, WhatIf};
pub use gate::{Briefing, Draft, Models, User, Watcher};
pub use judge::{Evidence, Expectation};
pub use lane::{Lane, Midway, NO_RIGHT_ANSWER, Start};
pub use old_logs::bring_up_to_date;
pub use python::functions::PythonFunction;
pub use scenario::{Case, FollowUp, Reading, Scenario, Surprise, ToolSource, agent_script};
pub use text::typed_number;
pub use tools::{Ran, Reach, Toolbox, check_arguments};
