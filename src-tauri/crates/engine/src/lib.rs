//! Bots, tools and scenarios, and the gate that records all that a bot does.
//!
//! Start with `bots/agent.rs`: it is the loop from the slide.

mod assets;
mod bots;
mod form;
mod gate;
mod judge;
mod lane;
mod money;
mod programs;
mod protocol;
mod python;
mod references;
mod scenario;
mod stop_rule;
mod tools;

pub use assets::example_files;
pub use bots::Bot;
pub use gate::{Draft, User, Watcher};
pub use judge::Expectation;
pub use lane::Lane;
pub use scenario::{Briefing, Case, Scenario};
