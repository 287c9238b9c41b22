//! How a step ended, as a type. Nobody has to read an error's words to find out.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::event::{Action, End, Source};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum StepEnding {
    Done,
    /// The model, the tool, the code or the task gave an error.
    Failed,
    /// The model replied, but not in the form that was asked for. The error is the complaint to it.
    Unfit,
    /// The server would not take the request in this form, so the host sent another.
    TurnedDown,
    /// The user cancelled the run while this step was at work.
    Cancelled,
    /// The run stopped before this step ran, or before this task was done.
    Stopped,
}

impl StepEnding {
    pub fn of(end: &End, action: &Action, source: Source) -> Self {
        let is_group = matches!(action, Action::Group { .. });
        match end {
            End { turned_down: true, .. } => Self::TurnedDown,
            End { error: None, .. } => Self::Done,
            End { cancelled: true, .. } => Self::Cancelled,
            End { stopped: true, skipped, .. } if *skipped || is_group => Self::Stopped,
            End { stopped: false, reply: Some(_), .. } if source != Source::Imported => Self::Unfit,
            _ => Self::Failed,
        }
    }
}
