//! Model servers: the APIs that they speak, where they are, and those that are known by name.

mod address;
mod api;
mod presets;

pub use self::address::Address;
pub use self::api::Api;
pub use self::presets::{PRESETS, Preset};
