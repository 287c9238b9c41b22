//! The mood of a text, as one word that a program can compare.

pub mod judge;
