//! A place in a bot's program, and the groups that it can open there.

use std::ops::Deref;
use std::panic::Location;
use std::sync::atomic::{AtomicI64, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use passlight_trace::{
    Action, Body, End, GroupRole, Line, Message, Problem, Result, Source, StepPath, Switches, lock,
};

use super::stack::Examples;
use super::{Gate, Stop};
use crate::tools::{ToolResult, Toolbox};

/// A bot's way to the gate, from one place in its program.
pub struct Context<'a> {
    pub(super) gate: &'a Gate<'a>,
    pub(super) path: StepPath,
    /// The tools that can be reached from here. A sub-agent has fewer than its lane.
    pub toolbox: Toolbox,
    /// Those of the stack that was begun here or further out.
    pub(super) examples: Mutex<Option<Arc<Examples>>>,
    /// Microseconds spent getting a model ready, which is no working time.
    pub(super) waited: AtomicI64,
    /// The line of the bot that has called last. The steps that begin here are that line's.
    line: Mutex<Option<Line>>,
    steps_begun: AtomicU32,
    groups_begun: AtomicU32,
}

impl<'a> Context<'a> {
    pub fn new(gate: &'a Gate<'a>, path: StepPath, toolbox: Toolbox) -> Self {
        let (examples, waited, line, steps_begun, groups_begun) = Default::default();
        Self { gate, path, toolbox, examples, waited, line, steps_begun, groups_begun }
    }

    pub fn switches(&self) -> &Switches {
        &self.gate.setup.switches
    }

    /// `#[track_caller]` makes Rust name the caller's line. It cannot do so for an `async fn`, so
    /// a function that a bot awaits marks the line first and then returns its future.
    #[track_caller]
    pub fn mark_line(&self) {
        if let Some(line) = (self.gate.line_at)(Location::caller()) {
            *lock(&self.line) = Some(line);
        }
    }

    /// The steps from here on belong to no line of the bot.
    pub(super) fn leave_the_bot(&self) {
        *lock(&self.line) = None;
    }

    /// Opens the next pass of a loop, unless the run has had its last.
    #[track_caller]
    pub fn pass(&self) -> Result<Scope<'a>, Stop> {
        self.gate.check_limits()?;
        self.group(GroupRole::Pass, "pass")
    }

    #[track_caller]
    pub fn stage(&self, name: &str) -> Result<Scope<'a>, Stop> {
        self.group(GroupRole::Stage, name)
    }

    #[track_caller]
    pub fn phase(&self, name: &str) -> Result<Scope<'a>, Stop> {
        self.group(GroupRole::Phase, name)
    }

    #[track_caller]
    pub fn group(&self, role: GroupRole, name: &str) -> Result<Scope<'a>, Stop> {
        self.mark_line();
        let number = self.groups_begun.fetch_add(1, Relaxed) + 1;
        let path = self.begin(Body::begin(name, Source::Live, Action::Group { role, number }))?;
        Ok(Scope { inside: self.inside(path), end: End::default() })
    }

    /// Tasks start whenever they are ready. So a task's path is its `number` in the plan, which no timing can change.
    pub fn task(&self, number: u32, id: &str, toolbox: Toolbox) -> Result<Scope<'a>, Stop> {
        let action = Action::Group { role: GroupRole::Task, number };
        let path = self.begin_at(self.path.child(number), Body::begin(id, Source::Live, action))?;
        let inside = Self { toolbox, examples: Mutex::default(), ..self.inside(path) };
        Ok(Scope { inside, end: End::default() })
    }

    /// Adds a remark to this group.
    pub fn note(&self, text: String) -> Result<()> {
        self.gate.record(&self.path, Body::Note { text })
    }

    /// A message from the host to the model, as a step of its own. `why` is the step's name.
    pub fn say(&self, why: &str, text: &str) -> Result<Message, Stop> {
        self.show(why, Action::Host { text: text.into() })?;
        Ok(Message::from_host(text))
    }

    /// Shows a choice that the host's own code has made.
    #[track_caller]
    pub fn decide(&self, name: &str, text: String) -> Result<(), Stop> {
        self.mark_line();
        self.show(name, Action::Decide { text })
    }

    /// A step of the host's that takes no time.
    pub fn show(&self, name: &str, action: Action) -> Result<(), Stop> {
        let path = self.begin(Body::begin(name, Source::Live, action))?;
        Ok(self.gate.record(&path, Body::End(End::default()))?)
    }

    pub(super) fn inside(&self, path: StepPath) -> Self {
        let (examples, line) =
            (lock(&self.examples).clone().into(), lock(&self.line).clone().into());
        Self { examples, line, ..Self::new(self.gate, path, self.toolbox.clone()) }
    }

    pub(super) fn next_path(&self) -> StepPath {
        self.path_after(0)
    }

    /// The path of the step that will begin after `others` more have.
    pub(super) fn path_after(&self, others: usize) -> StepPath {
        self.path.child(self.steps_begun.load(Relaxed) + others as u32 + 1)
    }

    pub(super) fn begin(&self, begin: Body) -> Result<StepPath, Stop> {
        let path = self.path.child(self.steps_begun.fetch_add(1, Relaxed) + 1);
        self.begin_at(path, begin)
    }

    fn begin_at(&self, path: StepPath, mut begin: Body) -> Result<StepPath, Stop> {
        if self.gate.cancel.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        if let Body::Begin { line, .. } = &mut begin {
            line.clone_from(&lock(&self.line));
        }
        self.gate.record(&path, begin)?;
        Ok(path)
    }
}

/// A group of steps. It ends when it goes out of scope.
pub struct Scope<'a> {
    inside: Context<'a>,
    end: End,
}

impl Scope<'_> {
    pub fn end_with(mut self, result: &ToolResult) {
        self.end = end_of(result);
    }

    pub fn end_unfinished(mut self, why: &str) {
        self.end = End::stopped_by(Problem::without_remedy(why));
    }
}

pub(super) fn end_of(result: &ToolResult) -> End {
    let error = result.as_ref().err().map(Problem::without_remedy);
    End { result: result.clone().ok(), error, ..End::default() }
}

impl<'a> Deref for Scope<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        &self.inside
    }
}

impl Drop for Scope<'_> {
    fn drop(&mut self) {
        let queued = Some(self.waited.load(Relaxed)).filter(|waited| *waited > 0);
        let end = End { queued, ..std::mem::take(&mut self.end) };
        // If the log cannot be written, the run's next write reports it.
        self.gate.record(&self.path, Body::End(end)).ok();
    }
}
