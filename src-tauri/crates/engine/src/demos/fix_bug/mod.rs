//! A small Python project with a bug. Its tools are those of the workspace.

pub mod judge;
