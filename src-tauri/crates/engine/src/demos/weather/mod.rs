//! The temperature in a city, which a model cannot know by itself.

pub mod judge;
pub mod tools;
