//! A tool that is written in Rust, with its type taken away so that it can stand in a list.

use futures_util::future::BoxFuture;
use passlight_trace::ToolSpec;
use serde_json::Value;

use super::{Environment, Reach, Tool, ToolResult, spec_of};

pub type RustFunction = fn(Value, &Environment) -> BoxFuture<'_, ToolResult>;

pub struct RustTool {
    pub name: &'static str,
    pub reach: Reach,
    spec: fn(&str) -> ToolSpec,
    pub(super) run: RustFunction,
}

impl RustTool {
    pub const fn of<T: Tool>() -> Self {
        Self { name: T::NAME, reach: T::REACH, spec: spec_of::<T>, run: run_with_json::<T> }
    }

    pub fn spec(&self) -> ToolSpec {
        (self.spec)(self.name)
    }
}

fn run_with_json<T: Tool>(
    mut arguments: Value,
    environment: &Environment,
) -> BoxFuture<'_, ToolResult> {
    // To JSON Schema, 20.0 is an integer. To serde it is not.
    for value in arguments.as_object_mut().into_iter().flat_map(|fields| fields.values_mut()) {
        if let Some(whole) = value.as_f64().filter(|number| *number == f64::from(*number as i32)) {
            *value = Value::from(whole as i32);
        }
    }
    Box::pin(async move {
        let tool: T = serde_json::from_value(arguments)
            .map_err(|error| format!("The arguments are wrong: {error}."))?;
        serde_json::to_value(tool.run(environment).await?).map_err(|error| error.to_string())
    })
}
