//! What the bots are built from, so that each bot's own file can stay short.

pub mod forms;
pub mod planning;
pub mod stop_rule;
