//! Runs long, blocking work on another thread, with progress and a cancel.

use passlight_trace::{OrProblem, Result};
use tokio::sync::mpsc;

/// `work` gets a function to call with how far it is. That returns false once this
/// future has been dropped, and `work` should then stop.
pub async fn in_background<T: Send + 'static>(
    work: impl FnOnce(&dyn Fn(u64) -> bool) -> T + Send + 'static,
    report: impl Fn(u64),
) -> Result<T> {
    let (progress, mut heard) = mpsc::unbounded_channel();
    let task = tokio::task::spawn_blocking(move || work(&|done| progress.send(done).is_ok()));
    while let Some(done) = heard.recv().await {
        report(done);
    }
    task.await.or_problem("The work broke off", "Try again.")
}
