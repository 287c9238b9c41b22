//! The event log and its SQLite store. This crate knows no model and no bot.

mod approval;
mod blob;
mod busy;
mod difference;
mod event;
mod message;
mod model_call;
mod path;
mod plan;
mod price;
mod problem;
mod run;
mod store;
mod switches;
mod timeline;

pub use approval::Decision;
pub use blob::{Blob, Chain, Hash};
pub use difference::Difference;
pub use event::{
    Action, Body, Change, End, Event, GroupRole, Link, ModelInput, Recall, Source, ToolProtocol,
};
pub use message::{Author, Message, Reply, Role, Sealed, ToolCall, ToolSpec, Usage};
pub use model_call::ModelCall;
pub use path::StepPath;
pub use plan::{PlannedTask, Task, TaskState, Worker};
pub use price::Price;
pub use problem::{Problem, Result};
pub use run::{
    Check, Comparison, Grade, Origin, Outcome, Run, Setup, StageOutline, StageShape, Status,
    StopReason, Verdict,
};
pub use store::{Bundle, KeptResult, Legacy, ModelRequest, Page, Recorder, Store};
pub use switches::{Memory, StopRule, Switches};
pub use timeline::{Step, Timeline, Totals};

/// Locks a mutex even if a thread panicked while it held it, so that one
/// lane's fault does not spread to the others.
pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
