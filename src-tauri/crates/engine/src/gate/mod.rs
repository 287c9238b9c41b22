//! The one gate that every effect of a bot goes through.
//!
//! It commits a Begin before the effect and an End before the result is used, and it
//! is the only place that knows about limits, cancelling, pauses, replay and who is watching.

mod aids;
mod attempt;
mod briefing;
mod budget;
mod call;
mod code;
mod context;
pub mod debug;
mod effect;
pub mod example;
mod fallback;
mod keeping;
mod model;
mod replay;
mod request;
mod rewrites;
mod seat;
mod stack;
mod tool;
mod turns;
mod user;

use std::future::poll_fn;
use std::panic::Location;
use std::pin::Pin;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use passlight_models::Activity;
use passlight_trace::{
    Action, Body, Legacy, Line, Problem, Recorder, Result, Run, Setup, Step, StepPath, lock,
};
use tokio_util::sync::CancellationToken;

pub use self::aids::{Aids, reminder};
pub use self::briefing::Briefing;
use self::budget::Spending;
pub use self::context::{Context, Scope};
use self::debug::Brakes;
use self::example::Tutor;
pub use self::keeping::Keeping;
pub use self::replay::Replay;
use self::rewrites::Rewrites;
pub use self::seat::{Models, Seat};
pub use self::user::{Said, User};
use crate::tools::Environment;
use crate::tools::references::References;

/// Why a bot cannot go on. Bots only pass it up with `?`.
#[derive(Debug)]
pub enum Stop {
    PassLimit,
    TokenBudget,
    RetryLimit,
    /// A program got a follow-up without typed values.
    NoForm,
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
    pub seat: Mutex<Arc<Seat>>,
    pub models: &'a dyn Models,
    /// `None` in a run that continues an imported one.
    pub tutor: Option<&'a dyn Tutor>,
    /// The tools whose calls wait for the user, besides those of MCP servers.
    pub guarded_tools: &'a [String],
    /// Tells a line of a bot's own source from any other caller.
    pub line_at: fn(&Location) -> Option<Line>,
    pub environment: Environment,
    /// `None` unless the scenario keeps a state.
    pub keeping: Option<Keeping<'a>>,
    pub aids: Mutex<Aids>,
    /// What the lane's earlier turns have left.
    pub legacy: &'a Legacy,
    pub watcher: &'a dyn Watcher,
    /// The changed steps, which the watcher hears of once they are committed.
    pub untold: Mutex<Vec<Step>>,
    pub user: &'a dyn User,
    pub cancel: &'a CancellationToken,
    pub brakes: &'a Brakes,
    pub replay: Replay<'a>,
    pub spending: Mutex<Spending>,
    pub rewrites: Mutex<Rewrites>,
    pub references: Mutex<References>,
    pub said: Mutex<Said>,
    /// Whether any call of a tool has given a result.
    pub has_run_a_tool: AtomicBool,
}

impl Gate<'_> {
    /// Runs a bot. Whenever it waits, and when it ends, all that it has done is in the log.
    /// It comes in a box, because a debug build's copies of it would overflow the stack.
    pub async fn recording<T>(&self, mut bot: Pin<Box<impl Future<Output = T>>>) -> Result<T> {
        let ended = poll_fn(|waker| {
            let progress = bot.as_mut().poll(waker);
            // If this fails, so will the commit before the next effect, which stops the run.
            self.commit().ok();
            progress
        });
        let ended = ended.await;
        self.commit().map(|()| ended)
    }

    /// An End or a group sets off no effect, so it shares the commit of the next event that may.
    fn record(&self, path: &StepPath, body: Body) -> Result<()> {
        let can_wait =
            matches!(body, Body::End(_) | Body::Begin { action: Action::Group { .. }, .. });
        if let Some(step) = lock(&self.recorder).add(path, body) {
            let mut untold = lock(&self.untold);
            untold.retain(|earlier| earlier.seq != step.seq);
            untold.push(step);
        }
        if can_wait { Ok(()) } else { self.commit() }
    }

    fn commit(&self) -> Result<()> {
        let mut recorder = lock(&self.recorder);
        recorder.commit()?;
        lock(&self.untold).drain(..).for_each(|step| self.watcher.step(recorder.run(), step));
        Ok(())
    }

    async fn unless_cancelled<T>(&self, work: impl Future<Output = T>) -> Result<T, Stop> {
        self.cancel.run_until_cancelled(work).await.ok_or(Stop::Cancelled)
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
