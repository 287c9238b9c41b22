//! Every request here goes to a server that the test itself has started.
#![allow(clippy::unwrap_used)]

mod addresses;
#[path = "../../../../../tests/support/loopback.rs"]
mod loopback;
mod pages;
mod services;
