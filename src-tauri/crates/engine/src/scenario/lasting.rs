//! What lasts in a lane from turn to turn, and what the user can do to it.

use passlight_trace::{Aid, Problem, Result, Setup};
use serde_json::Value;

use super::Scenario;
use crate::bots::Bot;
use crate::keeper::Keeper;
use crate::text::suggestions::did_you_mean;
use crate::tools::{LaneState, Toolbox};

pub struct Lasting {
    pub keeper: &'static dyn Keeper,
    /// The global of `tools.py` that is the state, unless built-in tools keep it.
    pub variable: Option<String>,
}

/// Something that happens to every lane's world. To send its prompt is to spring it.
pub struct Surprise {
    pub id: String,
    pub title: String,
    pub prompt: String,
    pub(crate) function: String,
    /// Holds that function alone.
    pub(crate) toolbox: Toolbox,
}

impl Scenario {
    pub fn keeps_state(&self) -> bool {
        self.lasting.is_some()
    }

    pub(crate) fn keeper(&self) -> Option<&'static dyn Keeper> {
        self.lasting.as_ref().map(|lasting| lasting.keeper)
    }

    pub(crate) fn state_from(&self, value: Value) -> LaneState {
        LaneState::new(value, self.lasting.as_ref().and_then(|lasting| lasting.variable.clone()))
    }

    pub fn surprise(&self, id: &str) -> Result<&Surprise> {
        self.surprises.iter().find(|surprise| surprise.id == id).ok_or_else(|| {
            let ids = Vec::from_iter(self.surprises.iter().map(|surprise| &surprise.id));
            let cause = format!("The scenario {} has no surprise called \"{id}\".", self.id);
            Problem::new(cause, did_you_mean(id, &ids))
        })
    }

    pub(crate) fn surprise_in(&self, prompt: &str) -> Option<&Surprise> {
        self.surprises.iter().find(|it| it.prompt.trim().eq_ignore_ascii_case(prompt.trim()))
    }

    /// Those of its aids that this lane has, and has not switched off.
    pub(crate) fn aids_of(&self, bot: Bot, setup: &Setup) -> Vec<Aid> {
        let is_on = |aid: &Aid| {
            bot.abilities().aids.contains(aid) && !setup.switches.aids_off.contains(aid)
        };
        self.aids.iter().copied().filter(is_on).collect()
    }
}
