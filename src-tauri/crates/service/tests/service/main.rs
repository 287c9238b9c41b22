//! The parts of the service that need no process of their own.
#![allow(clippy::unwrap_used)]

mod cases;
mod editing;
mod log_file;
mod typescript;
