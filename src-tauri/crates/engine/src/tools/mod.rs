//! A tool is a function, plus a name, a description and a schema for the model to read.

pub mod count_letters;
pub mod files;
pub mod internet;
pub mod protocol;
pub mod references;
mod rust_tool;
mod state;
pub mod stopping;
mod toolbox;

use std::sync::Mutex;

use passlight_models::new_call_id;
use passlight_trace::{Message, ToolCall, ToolSpec};
use passlight_web::Web;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::rust_tool::RustTool;
pub use self::state::LaneState;
pub use self::toolbox::{Ran, Toolbox, Work, check_arguments, is_schema};
use crate::files::workspace::Workspace;
use crate::text::json::one_line_json;
use crate::text::pattern;

/// The `source` of every result that was looked up in made-up data.
pub const SAMPLE: &str = "sample data";
/// The bytes of one result that a model is shown.
const LONGEST_RESULT: usize = 16_000;

/// A value, or an error in words that a model can act on.
pub type ToolResult = Result<Value, String>;

/// Implemented by the struct of a tool's arguments. Its fields become the schema and its
/// doc comments the descriptions, so what the model reads cannot drift from the code.
pub trait Tool: DeserializeOwned + JsonSchema + Send + 'static {
    const NAME: &str;
    const REACH: Reach;
    fn run(
        self,
        environment: &Environment,
    ) -> impl Future<Output = Result<impl Serialize, String>> + Send;
}

/// What a tool has to do with the world, be that real or simulated.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Computes,
    Reads,
    Changes,
}

/// All that a tool can reach.
#[derive(Default)]
pub struct Environment {
    pub workspace: Mutex<Workspace>,
    pub state: LaneState,
    /// `None` while live tools are off.
    pub web: Option<Web>,
    pub mcp: Option<passlight_mcp::Caller>,
}

pub fn spec_of<T: JsonSchema>(name: &str) -> ToolSpec {
    let drop_format = RecursiveTransform(|schema: &mut Schema| drop(schema.remove("format")));
    let settings = SchemaSettings::default().with_transform(drop_format).with(|settings| {
        settings.meta_schema = None;
        settings.inline_subschemas = true;
    });
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.remove("title");
    // Some servers refuse an object schema that lists no properties at all.
    schema.ensure_object().entry("properties").or_insert_with(|| serde_json::json!({}));
    let description = schema.remove("description").unwrap_or_default();
    let description = description.as_str().unwrap_or_default().into();
    ToolSpec { name: name.into(), description, parameters: schema.to_value() }
}

/// For an argument that can be left out, and that cannot be null.
pub fn without_default(schema: &mut Schema) {
    schema.remove("default");
}

/// A call that the host makes up, with an id of its own.
pub fn call_of(tool: &str, arguments: Value) -> ToolCall {
    ToolCall { id: new_call_id(), name: tool.into(), arguments }
}

/// A result as the model will read it.
pub fn result_message(call: &ToolCall, result: &ToolResult) -> Message {
    Message::tool_result(call, result_text(result))
}

pub fn result_text(result: &ToolResult) -> String {
    let text = result.as_ref().map_or_else(|error| format!("Error: {error}"), one_line_json);
    fit_for_a_model(&text)
}

fn fit_for_a_model(text: &str) -> String {
    // As text, an image would only fill the context.
    let image = pattern!(r"data:(image/[a-z0-9.+-]+);base64,[a-z0-9+/=]+");
    shortened(
        &image.replace_all(text, "[an image of type $1, which is not shown to you]"),
        LONGEST_RESULT,
    )
}

/// Keeps the beginning of a long text, and says that there was more.
pub fn shortened(text: &str, most_bytes: usize) -> String {
    match text.split_at(text.floor_char_boundary(most_bytes)) {
        (whole, "") => whole.into(),
        (start, rest) => format!("{start}\n[{} more bytes were left out]", rest.len()),
    }
}
