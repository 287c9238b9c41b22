//! Runs and steps as text for people, and as JSON for programs.

pub mod columns;
pub mod json;
pub mod steps;
pub mod terminal;
pub mod wire;
pub mod words;
