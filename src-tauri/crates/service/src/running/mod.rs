//! From a request to its runs: a plan is checked, its models are opened, and its lanes run.

pub mod compare;
pub mod continuation;
pub mod follow_up;
pub mod fork;
pub mod live_tools;
pub mod opener;
pub mod plan;
pub mod questions;
pub mod stand_in;
mod verdicts;
