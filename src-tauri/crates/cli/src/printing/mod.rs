//! Runs and steps as text for people, and as JSON for programs.

// First, so that the others have its `say!` and `warn!`.
#[macro_use]
pub mod terminal;

pub mod columns;
pub mod json;
pub mod steps;
pub mod wire;
pub mod words;
