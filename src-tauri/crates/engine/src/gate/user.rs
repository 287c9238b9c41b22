//! The gate's way to the user.

use passlight_trace::{Action, Body, End, Problem, Source, StepPath};
use tokio::sync::oneshot;

use super::{Context, Stop};

/// Whoever answers a run's questions.
pub trait User: Send + Sync {
    /// Called just before the question's step is logged, so that no answer can come too early.
    /// Dropping the sender leaves the question unanswered.
    fn expect_answer(&self, run: &str, path: &StepPath) -> oneshot::Receiver<String>;
}

impl Context<'_> {
    /// Waits for the user's answer, for as long as it takes.
    pub async fn ask(&self, question: &str) -> Result<String, Stop> {
        let gate = self.gate;
        // An answer would be of no use to a run that may make no more calls.
        gate.check_limits()?;
        let answer = gate.user.expect_answer(&gate.run, &self.next_path());
        let path =
            self.begin("ask_user", Source::Human, Action::Ask { question: question.into() })?;
        let (ended, error) = match gate.cancel.run_until_cancelled(answer).await {
            Some(Ok(answer)) => (Ok(answer), None),
            Some(Err(_)) => (Err(Stop::Unanswered(question.into())), Some("Nobody answered.")),
            None => (Err(Stop::Cancelled), Some("The question was cancelled.")),
        };
        let result = ended.as_ref().ok().map(|answer| answer.as_str().into());
        gate.record(
            &path,
            Body::End(End { result, error: error.map(Problem::without_remedy), ..End::default() }),
        )?;
        ended
    }
}
