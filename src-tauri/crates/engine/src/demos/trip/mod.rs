//! Flights, hotels and weather in a made-up world.

pub(super) mod itinerary;
pub mod judge;
pub mod program;
pub mod tools;
pub(super) mod world;
