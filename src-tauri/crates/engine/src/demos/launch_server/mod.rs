//! The cheapest server that meets some needs, in a simulated cloud.

mod cloud;
pub mod judge;
pub mod tools;
