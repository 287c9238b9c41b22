//! Everything that a host can ask of the service, and everything that it hears back.
//! The UI's TypeScript types are generated from these.

mod answer;
mod command;
mod mcp;
mod overview;
mod requests;
mod update;
mod workshop;

pub use answer::*;
pub use command::Command;
pub use mcp::*;
pub use overview::*;
pub use passlight_engine::WhatIf;
pub use requests::*;
pub use update::Update;
pub use workshop::*;
