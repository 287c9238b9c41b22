//! What is recorded while a run goes on: its events, and all that they can hold.

pub mod approval;
pub mod blob;
pub mod edit;
pub mod ending;
pub mod event;
pub mod exchange;
pub mod foreign;
pub mod memory;
pub mod message;
pub mod path;
pub mod plan;
pub mod price;
pub mod state;
pub mod wire;
pub mod wish;
