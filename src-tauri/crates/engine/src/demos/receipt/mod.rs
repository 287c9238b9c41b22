//! A restaurant's receipt, split by what each person had.

pub mod change;
mod claims;
mod corrections;
mod doubts;
mod eaters;
pub mod form;
pub mod judge;
pub mod keeper;
mod lines;
mod printed;
mod quantities;
mod queries;
mod settling;
mod sharing;
pub mod tool;
mod totals;
mod unmentioned;
