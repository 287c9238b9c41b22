//! Brings the steps of an older log to today's shape, as they are loaded. What is stored stays as it is.
//!
//! Nothing else needs to know that a log can be old.

mod lines;

use passlight_trace::{Action, Setup, Step, StepEnding};

use crate::bots::Bot;

pub fn bring_up_to_date(setup: &Setup, steps: &mut [Step]) {
    // An imported run has no bot, and its importer has always said all that is known.
    let Ok(bot) = Bot::named(&setup.bot) else { return };
    // The first release recorded no lines.
    for step in steps.iter_mut().filter(|step| step.line.is_none()) {
        step.ending = ending_in_first_release(step).or(step.ending);
    }
    lines::renew(bot, steps);
}

/// That release told some endings apart only by these words, which can no longer change.
fn ending_in_first_release(step: &Step) -> Option<StepEnding> {
    let error = step.error.as_ref()?;
    match (&step.action, error.cause.as_str()) {
        (Action::Model(_) | Action::Tool { .. }, "The call was cancelled.")
        | (Action::Code { .. }, "The code was cancelled.")
        | (Action::Ask { .. } | Action::Approve { .. }, "The question was cancelled.") => {
            Some(StepEnding::Cancelled)
        }
        (Action::Group { .. }, "The run stopped before this task was done.") => {
            Some(StepEnding::Stopped)
        }
        _ if step.ending.is_some() => None,
        // It was interrupted in a pause after its effect. A complaint to the model has no remedy.
        _ if step.reply.is_some() && error.remedy.is_empty() => Some(StepEnding::Unfit),
        _ => Some(StepEnding::Failed),
    }
}
