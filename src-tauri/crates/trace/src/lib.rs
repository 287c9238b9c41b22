//! The event log and its SQLite store. This crate knows no model and no bot.

mod approval;
mod blob;
mod busy;
mod diff;
mod difference;
mod edit;
mod event;
mod exchange;
mod family;
mod findings;
mod foreign;
mod free_name;
mod message;
mod model_call;
mod passage;
mod path;
mod plan;
mod price;
mod printable;
mod problem;
mod route;
mod run;
mod snapshot;
mod store;
mod switches;
mod timeline;
mod wire;
mod wish;

pub use approval::Decision;
pub use blob::{Blob, Chain, Hash};
pub use diff::{Aspect, DiffRow, RunDiff};
pub use difference::Difference;
pub use edit::{Breakpoints, Edit, Handover, Output, Pace, Pause};
pub use event::{
    Action, Body, Change, End, Event, GroupRole, Link, ModelInput, Recall, Receipt, Source,
    ToolProtocol,
};
pub use exchange::{McpExchange, McpLine, McpLineKind};
pub use family::{ForkKind, Parent};
pub use findings::{Finding, FindingKind};
pub use foreign::{Foreign, Imported};
pub use free_name::free_name;
pub use message::{Author, Message, Reply, Role, Sealed, ToolCall, ToolSpec, Usage};
pub use model_call::ModelCall;
pub use path::StepPath;
pub use plan::{PlannedTask, Task, TaskState, Worker};
pub use price::Price;
pub use printable::{escape_unprintable, is_printable};
pub use problem::{Problem, Result};
pub use route::{Route, RouteStop, StopKind};
pub use run::{
    Check, Comparison, Grade, Origin, Outcome, Run, Setup, StageOutline, StageShape, Status,
    StopReason, Verdict,
};
pub use snapshot::Snapshot;
pub use store::{
    Annotation, Arrival, Bundle, Facet, FacetKind, Filter, Hit, Intake, KeptResult, Known, Legacy,
    ModelRequest, Page, Recorded, Recorder, Recording, RunLog, Slot, Store, TrialBundle,
    TrialClaim, TrialRun, TrialSet, now,
};
pub use switches::{Memory, StopRule, Switches};
pub use timeline::{Step, Timeline, Totals};
pub use wire::{
    Alternative, Endpoint, KeyHeader, PromptToken, Received, ReplyToken, Response, Timing,
    TokenChoice, Wire,
};
pub use wish::Wish;

/// Locks a mutex even if a thread panicked while it held it, so that one
/// lane's fault does not spread to the others.
pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
