//! Lessons, talks and class packs.

pub mod audience;
pub mod lessons;
pub mod pack;
pub mod readiness;
pub mod studio;
pub mod talk;
mod talk_merge;
