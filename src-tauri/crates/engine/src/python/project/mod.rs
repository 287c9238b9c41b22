//! Runs the tests of a small Python project in the sandbox.

mod link;
mod patch;

use std::time::Duration;

use passlight_sandbox::{Pause, Sandbox};
use serde::Serialize;
use tokio::time::{Instant, timeout_at};

pub use self::patch::apply_reply;
use crate::files::workspace::Sources;
use crate::text::pattern;

/// For all tests together. It leaves the sandbox time to stop an endless one itself.
const TEST_TIME: Duration = Duration::from_millis(4500);
const MOST_TESTS: usize = 40;

#[derive(Serialize)]
pub struct TestResult {
    /// Such as `test_cart.py::test_empty_cart`.
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

pub fn is_test_file(path: &str) -> bool {
    pattern!(r"(?:^|/)test_[^/]*\.py$|_test\.py$").is_match(path)
}

pub async fn run_tests(sources: &Sources) -> Result<Vec<TestResult>, String> {
    let mut tests = Vec::new();
    for (path, source) in sources.iter().filter(|(path, _)| is_test_file(path)) {
        let functions = pattern!(r"(?m-i)^def (test_\w*) *\(").captures_iter(source);
        tests.extend(functions.map(|function| (path, function[1].to_owned())));
    }
    match tests.len() {
        0 => return Err(
            "There are no tests. A test is a function called test_… in a file called test_….py."
                .into(),
        ),
        1..=MOST_TESTS => {}
        count => return Err(format!("There are {count} tests, and at most {MOST_TESTS} can run.")),
    }
    let mut deadline = Instant::now() + TEST_TIME;
    let mut results = Vec::new();
    for (path, function) in tests {
        let ran = if Instant::now() < deadline {
            timeout_at(deadline, run_one(sources, path, &function)).await.ok()
        } else {
            None
        };
        let error = match ran {
            Some(Ok(())) => None,
            Some(Err(Failure { words, hit_a_limit })) => {
                deadline = if hit_a_limit { Instant::now() } else { deadline };
                Some(words)
            }
            None => Some("It did not finish: the time for all tests was used up.".into()),
        };
        results.push(TestResult { name: format!("{path}::{function}"), error });
    }
    Ok(results)
}

struct Failure {
    words: String,
    hit_a_limit: bool,
}

impl From<String> for Failure {
    fn from(words: String) -> Self {
        Self { words, hit_a_limit: false }
    }
}

/// Each test gets a sandbox of its own, so that none can affect the next.
async fn run_one(sources: &Sources, path: &str, function: &str) -> Result<(), Failure> {
    let mut sandbox = Sandbox::with_functions(Vec::new());
    for module in link::link(sources, path)? {
        let loaded = run_cell(&mut sandbox, &module.source).await;
        loaded.map_err(|failure| Failure {
            words: format!("In {}: {}", module.path, failure.words),
            ..failure
        })?;
    }
    // The line that the sandbox names would be this call, which is in no file.
    run_cell(&mut sandbox, &format!("{function}()")).await.map_err(|failure| Failure {
        words: failure.words.split("\nLine 1: ").next().unwrap_or_default().into(),
        ..failure
    })
}

async fn run_cell(sandbox: &mut Sandbox, code: &str) -> Result<(), Failure> {
    let started = sandbox.run(code).await;
    match started.map_err(|error| format!("The sandbox does not start: {error}."))? {
        Pause::Ended(cell) => {
            cell.error.map_or(Ok(()), |words| Err(Failure { words, hit_a_limit: cell.hit_a_limit }))
        }
        Pause::Call { function, .. } => {
            Err(format!("There is no function called {function}.").into())
        }
    }
}
