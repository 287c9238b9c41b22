//! A restaurant's receipt, split by what each person had.

pub mod change;
mod claims;
mod doubts;
pub mod form;
pub mod judge;
pub mod keeper;
mod lines;
mod note;
mod settling;
mod sharing;
pub mod tool;
