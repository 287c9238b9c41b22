//! Files to delete by a rule. Its tools are those of the workspace.

pub mod judge;
