//! What one class or audience leaves behind: its progress in the lessons, and its votes.

use std::collections::BTreeMap;

use passlight_classroom::definitions::Hearing;
use passlight_trace::{Problem, Result, Status};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Teaching;
use crate::home::user_file;

const FILE: &str = "audience.json";

#[derive(Debug, Default, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Audience {
    /// By the lesson's id.
    pub lessons: BTreeMap<String, LessonProgress>,
    /// On "Is this an agent?", by the run's id.
    pub votes: BTreeMap<String, Vote>,
}

/// A lesson may have been edited since, so its numbers may be out of range.
#[derive(Debug, Clone, Default, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct LessonProgress {
    /// From 0.
    pub page: u32,
    /// For each page, the choice that was picked first.
    pub answers: Vec<Option<u32>>,
    pub finished: bool,
}

/// A show of hands.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Vote {
    pub yes: u32,
    pub no: u32,
    pub unsure: u32,
}

impl Teaching {
    pub fn audience(&self) -> Result<Audience> {
        self.home.read_json(FILE)
    }

    pub fn save_progress(&self, lesson: String, progress: LessonProgress) -> Result<()> {
        self.home.change_json(FILE, |audience: &mut Audience| {
            _ = audience.lessons.insert(lesson, progress)
        })
    }

    pub fn save_vote(&self, run: String, vote: Vote) -> Result<()> {
        self.home.change_json(FILE, |audience: &mut Audience| _ = audience.votes.insert(run, vote))
    }

    pub fn reset_audience(&self) -> Result<()> {
        user_file::write(&self.home.file(FILE), serde_json::to_string_pretty(&Audience::default()))
    }

    /// Holds a run against the definitions of an agent.
    pub fn hearing(&self, run: &str) -> Result<Hearing> {
        let found = self.library.find_run(run)?;
        if found.run.outcome.status == Status::Running {
            return Err(Problem::new("That run is still going.", "Ask again when it has ended."));
        }
        Ok(Hearing::of(&found.run, &found.steps()?))
    }
}
