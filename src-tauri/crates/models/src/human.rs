use async_trait::async_trait;
use passlight_trace::{Piece, Problem, Reply, Result, Source};

use crate::{Failure, Model, Profile, Report, Request};

/// The user, in the model's seat. The gate pauses for their reply, so nothing is ever sent.
pub struct Human;

impl Human {
    /// Stands wherever a model's name would.
    pub const NAME: &str = "you";
}

#[async_trait]
impl Model for Human {
    fn profile(&self) -> Profile {
        Profile::bare(Self::NAME, Source::Human)
    }

    fn encode(&self, _: &Request) -> Result<Vec<Piece>> {
        Ok(Vec::new())
    }

    async fn send(&self, _: &Request, _: &[Piece], _: Report<'_>) -> Result<Reply, Failure> {
        Err(Problem::new("Nobody replied in the model's seat.", "Resume the run.").into())
    }
}
