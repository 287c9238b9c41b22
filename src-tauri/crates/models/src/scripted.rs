use std::collections::VecDeque;
use std::sync::Mutex;

use async_trait::async_trait;
use passlight_trace::{Piece, Problem, Reply, Result, Source, lock};

use crate::{Failure, Model, Profile, Report, Request};

/// Gives replies that were written beforehand, in order. Its steps are marked as scripted.
pub struct Scripted {
    pub profile: Profile,
    replies: Mutex<VecDeque<Result<Reply>>>,
}

impl Scripted {
    /// Stands wherever a model's name would.
    pub const NAME: &str = "scripted";

    pub fn new(replies: impl IntoIterator<Item = Result<Reply>>) -> Self {
        let profile = Profile::bare(Self::NAME, Source::Scripted);
        Self { profile, replies: Mutex::new(replies.into_iter().collect()) }
    }
}

#[async_trait]
impl Model for Scripted {
    fn profile(&self) -> Profile {
        self.profile.clone()
    }

    fn encode(&self, _: &Request) -> Result<Vec<Piece>> {
        Ok(Vec::new())
    }

    async fn send(&self, _: &Request, _: &[Piece], _: Report<'_>) -> Result<Reply, Failure> {
        let ended = || Err(Problem::new("The script has no more replies.", "Add one to it."));
        Ok(lock(&self.replies).pop_front().unwrap_or_else(ended)?)
    }
}
