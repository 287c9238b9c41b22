//! All that the engine knows of Python. The sandbox runs it.

pub mod cells;
pub mod functions;
pub mod project;
