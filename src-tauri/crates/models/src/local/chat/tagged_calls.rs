//! Reads calls whose arguments are tags. A value is bare text, so only the tool's schema tells its type.

use passlight_trace::ToolSpec;
use serde_json::{Map, Value};

use super::literal;

/// What opens a call and an argument, what ends the name of either, and what closes an argument.
pub struct Tags {
    call: &'static str,
    argument: &'static str,
    after_name: &'static str,
    after_value: &'static str,
}

pub const QWEN: Tags = Tags {
    call: "<function=",
    argument: "<parameter=",
    after_name: ">",
    after_value: "</parameter>",
};
pub const MINICPM: Tags =
    Tags { call: "", argument: "<param name=\"", after_name: "\">", after_value: "</param>" };

impl Tags {
    /// The tool's name, the arguments, and what follows the call.
    pub fn read<'a>(&self, text: &'a str, tools: &[ToolSpec]) -> Option<(&'a str, Value, &'a str)> {
        let (name, mut rest) =
            text.trim_start().strip_prefix(self.call)?.split_once(self.after_name)?;
        let schemas =
            tools.iter().find(|tool| tool.name == name).map(|tool| &tool.parameters["properties"]);
        let mut arguments = Map::new();
        while let Some(argument) = rest.trim_start().strip_prefix(self.argument) {
            let (key, after) = argument.split_once(self.after_name)?;
            let (written, after) = match after.strip_prefix("<![CDATA[") {
                Some(data) => data.split_once(&format!("]]>{}", self.after_value))?,
                None => {
                    // A value stands on lines of its own, and those two breaks are no part of it.
                    let (lines, after) = after.split_once(self.after_value)?;
                    let lines = lines.strip_prefix('\n').unwrap_or(lines);
                    (lines.strip_suffix('\n').unwrap_or(lines), after)
                }
            };
            arguments
                .insert(key.into(), typed(written, schemas.map_or(&Value::Null, |all| &all[key])));
            rest = after;
        }
        Some((name, arguments.into(), rest.trim_start().strip_prefix("</function>")?))
    }
}

fn typed(written: &str, schema: &Value) -> Value {
    let read = literal::leading(written).filter(|(_, rest)| rest.trim().is_empty());
    match read.map(|(value, _)| value) {
        Some(value) if takes(schema, &value) || !takes(schema, &"".into()) => value,
        _ => written.into(),
    }
}

/// Whether the schema names the value's type. Quotes around a text are part of that text.
fn takes(schema: &Value, value: &Value) -> bool {
    let names: &[&str] = match value {
        Value::Null => &["null"],
        Value::Bool(_) => &["boolean"],
        Value::Number(_) => &["number", "integer"],
        Value::String(text) if text.is_empty() => &["string"],
        Value::String(_) => &[],
        Value::Array(_) => &["array"],
        Value::Object(_) => &["object"],
    };
    let types =
        schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
    let others = schema["anyOf"].as_array().into_iter().flatten();
    types.iter().any(|name| names.iter().any(|each| name == each))
        || others.into_iter().any(|it| takes(it, value))
}
