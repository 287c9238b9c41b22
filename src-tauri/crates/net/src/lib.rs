//! What it takes to reach a server: an HTTP client, its address and its key. This crate knows no model.

pub mod http;
mod keys;
mod providers;

pub use keys::{Key, KeyPlace, Keys, SavedKey, how_to_give_a_key, keyring};
pub use providers::{Address, Api, PRESETS, Preset};
