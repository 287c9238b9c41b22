//! Flights, hotels and weather in a made-up world.

mod itinerary;
pub mod judge;
pub mod program;
pub mod tools;
mod world;
