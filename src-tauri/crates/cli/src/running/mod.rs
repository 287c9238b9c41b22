//! What the commands that run bots share.

pub mod edits;
pub mod lanes;
pub mod pauses;
pub mod questions;
pub mod turn;
