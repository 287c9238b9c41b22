//! What is worked out from a log.

pub mod busy;
pub mod diff;
pub mod difference;
mod faulty_reply;
pub mod findings;
pub mod model_call;
pub mod passage;
pub mod route;
pub mod step;
pub mod timeline;
pub mod wording;
