//! One file for each command, or for a few that belong together.

pub mod diff;
pub mod export;
pub mod fork;
pub mod hearing;
pub mod import;
pub mod judge;
pub mod keys;
pub mod lessons;
pub mod list;
pub mod marks;
pub mod mcp;
pub mod models;
pub mod pack;
pub mod prices;
pub mod readiness;
pub mod run;
pub mod saved;
pub mod scenarios;
pub mod trials;
pub mod workshop;
