//! A restaurant bill, with a tip and shared between people.

pub mod judge;
pub mod program;
pub mod tools;
