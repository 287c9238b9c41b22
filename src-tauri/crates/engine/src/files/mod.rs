//! Files: those that are bundled, those in a scenario's folder, and those that exist only in memory.

pub mod assets;
pub(crate) mod fault;
pub mod inside;
pub mod scenario;
pub(crate) mod workspace;
