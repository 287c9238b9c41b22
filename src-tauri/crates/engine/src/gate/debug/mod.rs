//! What the user can do to a run: pause it, edit a step, or fork it. The gate carries it out.

mod brakes;
mod editable;
mod fork;
mod what_if;

pub use self::brakes::{Brakes, Order, Waiting};
pub use self::editable::Editable;
pub use self::fork::Fork;
pub use self::what_if::WhatIf;
