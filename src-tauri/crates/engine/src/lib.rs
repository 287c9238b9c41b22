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
mod protocol;
mod scenario;
mod tools;

pub use assets::example_files;
pub use bots::Bot;
pub use gate::{Draft, Watcher};
pub use judge::Expectation;
pub use lane::Lane;
pub use scenario::{Case, Scenario};
