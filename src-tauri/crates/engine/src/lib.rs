//! Bots, tools and scenarios, and the gate that records all that a bot does.
//!
//! Start with `bots/agent.rs`: it is the loop from the slide.

pub mod assets;
mod bots;
mod debug;
mod deep_stack;
mod form;
mod functions;
mod gate;
pub mod inside;
mod judge;
mod lane;
mod midway;
mod money;
mod pattern;
mod planning;
mod programs;
mod project;
mod protocol;
mod python;
mod references;
mod scenario;
mod script;
mod stop_rule;
mod tools;
pub mod typed_number;
mod workspace;

pub use bots::Bot;
pub use debug::{Brakes, Fork, Order, Waiting, WhatIf};
pub use functions::{PYTHON_FILE, PythonFunction};
pub use gate::{Draft, Models, User, Watcher};
pub use judge::{Evidence, Expectation};
pub use lane::Lane;
pub use midway::{Midway, Start};
use pattern::pattern;
pub use scenario::{
    Briefing, Case, FollowUp, Reading, Scenario, ScenarioFault, TEMPLATES, ToolSource, files,
};
pub use script::agent_script;
pub use tools::built_in::BuiltInTool;
pub use tools::{Ran, Reach, check_arguments};
pub use workspace::{File, Workspace};
