//! How a fork is related to the run that it was made from.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Edit, StepPath};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Parent {
    /// It may have been deleted since. A fork needs nothing of it.
    pub run: String,
    /// The first run of the family, which is no fork.
    pub root: String,
    /// In the parent. `None` for a new prompt, and for a run that goes on where its parent stopped.
    pub step: Option<StepPath>,
    /// That step's name.
    pub step_name: Option<String>,
    pub kind: ForkKind,
    pub has_other_model: bool,
    /// The scenario is not the one that the parent ran, so fewer steps may have been replayed.
    pub scenario_has_changed: bool,
}

/// What a fork does differently.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ForkKind {
    /// Runs the step again, unchanged.
    Again,
    /// Replays all that there is, and goes on from there.
    Resume,
    Prompt,
    Messages,
    Arguments,
    Code,
    Reply,
    Result,
    Error,
    WhatIfFails,
    WhatIfNonsense,
    WhatIfOrders,
    /// Goes on from a model call of an imported run, in our own loop.
    Continue,
    /// A copy of a turn before the forked one. It is not listed in the family.
    EarlierTurn,
}

impl From<&Edit> for ForkKind {
    fn from(edit: &Edit) -> Self {
        match edit {
            Edit::Messages { .. } => Self::Messages,
            Edit::Arguments { .. } => Self::Arguments,
            Edit::Code { .. } => Self::Code,
            Edit::Reply { .. } => Self::Reply,
            Edit::Result { .. } => Self::Result,
            Edit::Error { .. } => Self::Error,
        }
    }
}
