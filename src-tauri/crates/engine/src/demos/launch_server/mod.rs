//! The cheapest server that meets some needs, in a simulated cloud.

pub mod cloud;
pub mod judge;
pub mod tools;
