//! When a live run pauses, and what the user may tell it then.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use passlight_trace::{Action, Breakpoints, Edit, Handover, Pace, Pause, Problem, Result, lock};

use super::Editable;

/// Of one run. The user can work them while it is going.
#[derive(Default)]
pub struct Brakes {
    breakpoints: Mutex<Breakpoints>,
    is_stepping: AtomicBool,
}

impl Brakes {
    pub fn new(breakpoints: Breakpoints) -> Self {
        Self { is_stepping: breakpoints.at_start.into(), breakpoints: breakpoints.into() }
    }

    pub fn breakpoints(&self) -> Breakpoints {
        lock(&self.breakpoints).clone()
    }

    pub fn set_breakpoints(&self, breakpoints: Breakpoints) {
        *lock(&self.breakpoints) = breakpoints;
    }

    /// While it steps, a run pauses before every effect.
    pub fn set_stepping(&self, is_stepping: bool) {
        self.is_stepping.store(is_stepping, Relaxed);
    }

    pub(crate) fn hold_before(&self, name: &str, action: &Action) -> bool {
        let breakpoints = lock(&self.breakpoints);
        self.is_stepping.load(Relaxed)
            || match action {
                Action::Model(_) => breakpoints.before_model,
                Action::Tool { .. } => breakpoints.before_tools.iter().any(|tool| tool == name),
                _ => false,
            }
    }

    pub(crate) fn hold_on_error(&self) -> bool {
        lock(&self.breakpoints).on_error
    }
}

/// What the user tells a paused step.
#[derive(Debug, Clone, Default)]
pub struct Order {
    pub edit: Option<Edit>,
    pub handover: Option<Handover>,
    pub pace: Pace,
}

/// What an order has to fit.
#[derive(Debug, Clone)]
pub struct Waiting {
    pub pause: Pause,
    pub editable: Editable,
    pub has_model: bool,
}

impl Waiting {
    pub fn check(&self, order: &Order) -> Result<()> {
        let refuse = |cause, remedy| Err(Problem::new(cause, remedy));
        let gives_output = order.edit.as_ref().is_some_and(|edit| !edit.is_of_input());
        match self.pause {
            _ if order.handover.is_some() && !self.has_model => {
                refuse("This lane uses no model.", "Go on without choosing one.")
            }
            Pause::After if order.edit.is_some() && !gives_output => {
                refuse("This step has run already.", "Edit its output, or fork the run from it.")
            }
            Pause::Before if gives_output && matches!(self.editable, Editable::Code) => refuse(
                "A cell has to run, because later ones need its variables.",
                "Edit the code, or run it and then edit its output.",
            ),
            Pause::Seat if !gives_output && matches!(self.editable, Editable::Tool(_)) => {
                refuse("Passlight does not have this tool.", "Give its result, or an error.")
            }
            Pause::Seat if !gives_output && order.handover.is_none() => {
                refuse("You are the model here.", "Reply, or choose a model to take over.")
            }
            _ => order.edit.as_ref().map_or(Ok(()), |edit| self.editable.check(edit)),
        }
    }
}
