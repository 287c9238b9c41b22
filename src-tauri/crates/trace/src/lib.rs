//! The event log and its SQLite store. This crate knows no model and no bot.

pub mod files;
mod free_name;
mod log;
mod printable;
mod problem;
mod run;
mod store;
pub mod text;
mod views;

pub use free_name::free_name;
pub use log::approval::Decision;
pub use log::blob::{Blob, Chain, Hash};
pub use log::edit::{Breakpoints, Edit, Handover, Output, Pace, Pause};
pub use log::ending::StepEnding;
pub use log::event::{
    Action, Body, Change, End, Event, GroupRole, Line, Link, ModelInput, Receipt, Source,
    ToolProtocol,
};
pub use log::exchange::{McpExchange, McpLine, McpLineKind};
pub use log::foreign::{Foreign, Imported};
pub use log::memory::{Memory, Recall};
pub use log::message::{Author, Message, Reply, Role, Sealed, ToolCall, ToolSpec, Usage};
pub use log::path::StepPath;
pub use log::plan::{PlannedTask, Task, TaskState, Worker};
pub use log::price::Price;
pub use log::state::{Budget, Sheet, SheetRow, State};
pub use log::wire::{
    Alternative, Endpoint, KeyHeader, Piece, PromptToken, Received, ReplyToken, Response, Timing,
    TokenChoice, Wire,
};
pub use log::wish::Wish;
pub use printable::{escape_unprintable, is_printable};
pub use problem::{OrProblem, Problem, Result};
pub use run::aid::Aid;
pub use run::family::{ForkKind, Parent};
pub use run::snapshot::Snapshot;
pub use run::switches::{StopRule, Switches};
pub use run::totals::Totals;
pub use run::verdict::{Check, Grade, Verdict};
pub use run::{
    Comparison, Origin, Outcome, Run, Setup, StageOutline, StageShape, Status, StopReason,
};
pub use store::{
    Annotation, Arrival, Bundle, Facet, FacetKind, Filter, Hit, Intake, KeptResult, Known, Legacy,
    ModelRequest, Page, Recorded, Recorder, Recording, RunLog, Slot, Store, TrialBundle,
    TrialClaim, TrialRun, TrialSet, now,
};
pub use views::diff::{Aspect, DiffRow, RunDiff};
pub use views::difference::Difference;
pub use views::findings::{Finding, FindingKind};
pub use views::model_call::ModelCall;
pub use views::route::{Route, RouteStop, StopKind};
pub use views::step::Step;
pub use views::timeline::Timeline;
pub use views::wording::{CHANGE_WORDS, count};

/// Locks a mutex even if a thread panicked while it held it, so that one
/// lane's fault does not spread to the others.
pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
