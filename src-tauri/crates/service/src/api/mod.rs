//! Everything that a host can ask of the service, and everything that it hears back.
//! The UI's TypeScript types are generated from these. Each part defines the types that are its own.

mod commands;
mod overview;

pub use passlight_engine::WhatIf;

pub use self::commands::{Answer, Command};
pub use self::overview::Overview;
pub use crate::home::toml_edits::{TomlEdit, TomlStep};
pub use crate::models::servers::Provider;
pub use crate::running::requests::*;
pub use crate::scenarios::descriptions::*;
pub use crate::scenarios::mcp::{McpAdded, McpListing, McpServer};
pub use crate::scenarios::workshop::types::*;
pub use crate::updates::Update;
