//! What the user is told of a bug.

use passlight_trace::Problem;

pub fn internal_fault() -> Problem {
    Problem::new("Passlight has run into a fault of its own.", "Please report what you were doing.")
}
