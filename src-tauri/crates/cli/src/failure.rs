//! Why a command did not succeed, which decides its exit status.

use passlight_trace::Problem;

pub enum Failure {
    /// The command itself was wrong. The exit status is 2.
    WrongCall(Problem),
    /// A run or a file failed. The exit status is 1.
    Failed(Vec<Problem>),
}

pub fn wrong_call(cause: &str, remedy: &str) -> Failure {
    Failure::WrongCall(Problem::new(cause, remedy))
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Failed(vec![problem])
    }
}

pub fn fail_if_any(problems: Vec<Problem>) -> Result<(), Failure> {
    if problems.is_empty() { Ok(()) } else { Err(Failure::Failed(problems)) }
}
