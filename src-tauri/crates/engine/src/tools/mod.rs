//! A tool is a function, plus a name, a description and a schema for the model to read.

mod bill;
pub mod trip;

use std::sync::Arc;

use jsonschema::Validator;
use passlight_trace::{Message, StopRule, Switches, ToolCall, ToolSpec};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::form::{complaints, one_line_json};
use crate::programs;
use crate::stop_rule::AgentFinish;

/// A value, or an error in words that a model can act on.
pub type ToolResult = Result<Value, String>;

/// Implemented by the struct of a tool's arguments. Its fields become the schema and its
/// doc comments the descriptions, so what the model reads cannot drift from the code.
pub trait Tool: DeserializeOwned + JsonSchema {
    const NAME: &str;
    fn run(self) -> Result<impl Serialize, String>;
}

struct Entry {
    spec: ToolSpec,
    validator: Validator,
    run: fn(Value) -> ToolResult,
}

/// The tools of one scenario or lane.
#[derive(Clone)]
pub struct Toolbox(Vec<Arc<Entry>>);

impl Toolbox {
    pub fn of(names: &[String]) -> Result<Self, String> {
        let built_in = |name: &String| match name.as_str() {
            bill::AddTip::NAME => entry::<bill::AddTip>(),
            bill::SplitBill::NAME => entry::<bill::SplitBill>(),
            trip::SearchFlights::NAME => entry::<trip::SearchFlights>(),
            trip::SearchHotels::NAME => entry::<trip::SearchHotels>(),
            trip::GetForecast::NAME => entry::<trip::GetForecast>(),
            trip::AddPrices::NAME => entry::<trip::AddPrices>(),
            programs::bill::WorkOutBill::NAME => entry::<programs::bill::WorkOutBill>(),
            programs::trip::PlanTrip::NAME => entry::<programs::trip::PlanTrip>(),
            _ => Err(format!("there is no tool called {name}")),
        };
        names.iter().map(built_in).collect::<Result<_, _>>().map(Self)
    }

    pub fn specs(&self) -> Vec<ToolSpec> {
        self.0.iter().map(|entry| entry.spec.clone()).collect()
    }

    /// Without the tools that are off, and with the one that the stop rule needs.
    pub fn switched(&self, switches: &Switches) -> Result<Self, String> {
        let on = self.0.iter().filter(|entry| !switches.tools_off.contains(&entry.spec.name));
        let finish =
            (switches.stop_rule == StopRule::FinishTool).then(entry::<AgentFinish>).transpose()?;
        Ok(Self(on.cloned().chain(finish).collect()))
    }

    pub fn spec(&self, name: &str) -> Result<&ToolSpec, String> {
        self.find(name).map(|entry| &entry.spec)
    }

    fn find(&self, name: &str) -> Result<&Entry, String> {
        self.0.iter().map(Arc::as_ref).find(|entry| entry.spec.name == name).ok_or_else(|| {
            let names: Vec<&str> = self.0.iter().map(|entry| entry.spec.name.as_str()).collect();
            let there_are = if names.is_empty() {
                "There are no tools".into()
            } else {
                format!("The tools are {}", names.join(", "))
            };
            format!("There is no tool called \"{name}\". {there_are}.")
        })
    }

    /// The model can ask for anything, so the host checks before it runs anything.
    pub fn run(&self, call: &ToolCall) -> ToolResult {
        let entry = self.find(&call.name)?;
        match complaints(&entry.validator, &call.arguments) {
            Some(complaints) => Err(format!("The arguments are wrong: {complaints}.")),
            None => (entry.run)(call.arguments.clone()),
        }
    }
}

/// A result as the model will read it.
pub fn result_message(call: &ToolCall, result: &ToolResult) -> Message {
    match result {
        Ok(value) => Message::tool_result(call, one_line_json(value)),
        Err(error) => Message::tool_result(call, format!("Error: {error}")),
    }
}

fn entry<T: Tool>() -> Result<Arc<Entry>, String> {
    let drop_format = RecursiveTransform(|schema: &mut Schema| drop(schema.remove("format")));
    let settings = SchemaSettings::default().with_transform(drop_format).with(|settings| {
        settings.meta_schema = None;
        settings.inline_subschemas = true;
    });
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.remove("title");
    let description = schema.remove("description").unwrap_or_default();
    let description = description.as_str().unwrap_or_default().into();
    let spec = ToolSpec { name: T::NAME.into(), description, parameters: schema.to_value() };
    let validator =
        jsonschema::validator_for(&spec.parameters).map_err(|error| error.to_string())?;
    Ok(Arc::new(Entry { spec, validator, run: run_with_json::<T> }))
}

fn run_with_json<T: Tool>(mut arguments: Value) -> ToolResult {
    // To JSON Schema, 20.0 is an integer. To serde it is not.
    for value in arguments.as_object_mut().into_iter().flat_map(|fields| fields.values_mut()) {
        if let Some(whole) = value.as_f64().filter(|number| *number == f64::from(*number as i32)) {
            *value = Value::from(whole as i32);
        }
    }
    let tool: T = serde_json::from_value(arguments)
        .map_err(|error| format!("The arguments are wrong: {error}."))?;
    serde_json::to_value(tool.run()?).map_err(|error| error.to_string())
}
