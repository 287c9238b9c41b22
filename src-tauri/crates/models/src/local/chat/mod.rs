//! Each model's own way of writing a conversation as one text, and a tool call within it.

mod jinja;
mod template;
mod tool_format;

pub use self::template::ChatTemplate;
