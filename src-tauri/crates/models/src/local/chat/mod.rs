//! Each model's own way of writing a conversation as one text, and a tool call within it.

mod channels;
mod jinja;
mod literal;
mod tagged_calls;
mod template;
mod tool_format;

pub use self::jinja::CHAT_TEMPLATES;
pub use self::template::ChatTemplate;
