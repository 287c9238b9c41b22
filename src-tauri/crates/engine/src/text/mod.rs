//! JSON, numbers and names, as models and people write them.

pub mod deep_stack;
pub mod form;
pub mod json;
pub mod money;
mod pattern;
pub mod suggestions;
pub mod typed_number;

pub(crate) use self::pattern::pattern;
