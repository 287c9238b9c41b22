//! The one gate that every effect of a bot goes through.
//!
//! It commits a Begin before the effect and an End before the result is used, and it
//! is the only place that knows about limits, cancelling and who is watching.

mod budget;
mod call;
mod fallback;
mod model;
mod tool;
mod user;

use std::ops::Deref;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use passlight_models::{Activity, Model};
use passlight_trace::{
    Action, Body, End, GroupRole, Message, Problem, Recorder, Result, Run, Setup, Source, Step,
    StepPath, Switches, lock,
};
use tokio_util::sync::CancellationToken;

use self::budget::Spending;
use self::fallback::Fallbacks;
pub use self::user::User;
use crate::references::References;
use crate::scenario::Briefing;
use crate::tools::Toolbox;

/// Why a bot cannot go on. Bots only pass it up with `?`.
#[derive(Debug)]
pub enum Stop {
    PassLimit,
    TokenBudget,
    RetryLimit,
    /// Holds the question.
    Unanswered(String),
    /// Holds what the model had said by then.
    ReplyCutOff(String),
    Cancelled,
    Failed(Problem),
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Failed(problem)
    }
}

/// Hears about a run as it happens.
pub trait Watcher: Send + Sync {
    /// A step began, got a note or ended. The log has it already.
    fn step(&self, run: &Run, step: Step);
    /// A model call made progress. Drafts are not stored.
    fn draft(&self, run: &str, draft: &Draft);
}

/// An unfinished model call.
#[derive(Debug, Clone)]
pub struct Draft {
    pub path: StepPath,
    pub activity: Activity,
    pub text: String,
    pub reasoning: String,
}

/// What all parts of one run share.
pub struct Gate<'a> {
    pub run: String,
    pub setup: Setup,
    pub recorder: Mutex<&'a mut Recorder>,
    pub model: Option<&'a dyn Model>,
    pub tools: &'a Toolbox,
    pub watcher: &'a dyn Watcher,
    pub user: &'a dyn User,
    pub cancel: &'a CancellationToken,
    pub spending: Mutex<Spending>,
    pub fallbacks: Mutex<Fallbacks>,
    pub references: Mutex<References>,
}

impl Gate<'_> {
    fn model(&self) -> Result<&dyn Model> {
        self.model.ok_or_else(|| Problem::new("This lane has no model.", "Choose one."))
    }

    fn record(&self, path: &StepPath, body: Body) -> Result<()> {
        let mut recorder = lock(&self.recorder);
        if let Some(step) = recorder.record(path, body)? {
            self.watcher.step(recorder.run(), step);
        }
        Ok(())
    }

    fn check_limits(&self) -> Result<(), Stop> {
        if lock(&self.recorder).run().totals.model_calls >= self.setup.max_passes {
            return Err(Stop::PassLimit);
        }
        if self.setup.token_budget.is_some_and(|budget| lock(&self.spending).tokens >= budget) {
            return Err(Stop::TokenBudget);
        }
        Ok(())
    }
}

/// A bot's way to the gate, from one place in its program.
pub struct Context<'a> {
    gate: &'a Gate<'a>,
    path: StepPath,
    steps_begun: AtomicU32,
}

impl<'a> Context<'a> {
    pub fn new(gate: &'a Gate<'a>, path: StepPath) -> Self {
        Self { gate, path, steps_begun: AtomicU32::new(0) }
    }

    /// A new stack: the system prompt, worked examples if this model needs them, then `first`.
    pub fn stack(&self, briefing: &Briefing, first: Message) -> Result<Vec<Message>> {
        let mut stack = vec![briefing.system_message(&self.gate.setup)];
        if self.gate.model()?.profile().needs_examples {
            let broken = |reason| {
                Problem::new(
                    format!("A worked example of {} fails: {reason}", briefing.id),
                    "Correct it.",
                )
            };
            stack.extend(briefing.examples(self.gate.tools, self.switches()).map_err(broken)?);
        }
        stack.push(first);
        Ok(stack)
    }

    pub fn switches(&self) -> &Switches {
        &self.gate.setup.switches
    }

    /// Opens the next pass of a loop, unless the run has had its last.
    pub fn pass(&self) -> Result<Scope<'a>, Stop> {
        self.gate.check_limits()?;
        self.scope(GroupRole::Pass, "pass")
    }

    /// Opens the next stage of a workflow.
    pub fn stage(&self, name: &str) -> Result<Scope<'a>, Stop> {
        self.scope(GroupRole::Stage, name)
    }

    /// Adds a remark to this pass or stage.
    pub fn note(&self, text: String) -> Result<()> {
        self.gate.record(&self.path, Body::Note { text })
    }

    /// A message from the host to the model, as a step of its own. `why` is the step's name.
    pub fn say(&self, why: &str, text: &str) -> Result<Message, Stop> {
        let path = self.begin(why, Source::Live, Action::Host { text: text.into() })?;
        self.gate.record(&path, Body::End(End::default()))?;
        Ok(Message::from_host(text))
    }

    fn next_path(&self) -> StepPath {
        self.path.child(self.steps_begun.load(Relaxed) + 1)
    }

    fn scope(&self, role: GroupRole, name: &str) -> Result<Scope<'a>, Stop> {
        let number = self.steps_begun.load(Relaxed) + 1;
        let path = self.begin(name, Source::Live, Action::Group { role, number })?;
        Ok(Scope(Self::new(self.gate, path)))
    }

    fn begin(&self, name: &str, source: Source, action: Action) -> Result<StepPath, Stop> {
        if self.gate.cancel.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        let path = self.path.child(self.steps_begun.fetch_add(1, Relaxed) + 1);
        self.gate.record(&path, Body::Begin { name: name.into(), source, action })?;
        Ok(path)
    }
}

/// A pass or a stage. It ends when it goes out of scope.
pub struct Scope<'a>(Context<'a>);

impl<'a> Deref for Scope<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        &self.0
    }
}

impl Drop for Scope<'_> {
    fn drop(&mut self) {
        // If the log cannot be written, the run's next write reports it.
        self.gate.record(&self.path, Body::End(End::default())).ok();
    }
}
