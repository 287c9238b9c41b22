//! A dated trip that is booked, changed and cancelled in a made-up world.

mod booking;
mod calendar;
mod claims;
mod corrections;
mod doubts;
pub mod judge;
pub mod keeper;
pub mod look_ups;
mod planning;
pub mod surprises;
pub mod tools;
mod wish;
