//! A restaurant's receipt, split by what each person had.

mod corrections;
mod doubts;
pub mod form;
pub mod judge;
pub mod keeper;
mod settling;
mod sharing;
pub mod tool;
