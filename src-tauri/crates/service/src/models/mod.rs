//! What there is to know and do about a model before it runs.

pub mod connection;
pub mod context_sizes;
pub mod downloads;
pub mod prices;
pub mod servers;
