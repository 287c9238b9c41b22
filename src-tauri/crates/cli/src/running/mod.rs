//! What the commands that run bots share.

pub mod edits;
pub mod flags;
pub mod lanes;
pub mod models;
pub mod pauses;
pub mod questions;
pub mod turn;
