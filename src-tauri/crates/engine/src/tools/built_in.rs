//! The tools that are written in Rust, by name and by group.

use std::sync::{Arc, LazyLock};

use futures_util::future::BoxFuture;
use passlight_trace::ToolSpec;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::toolbox::{Entry, Work};
use super::{
    Environment, Reach, Tool, ToolResult, bill, cloud, files, internet, spec_of, trip, weather,
};
use crate::programs;
use crate::scenario::usual_examples::CountLetters;
use crate::stop_rule::AgentFinish;

/// Its tools are there only while live tools are on.
pub const LIVE_GROUP: &str = "live";
/// For a tool that is no choice for a model.
const NO_GROUP: &str = "";

#[derive(Debug, Serialize, TS)]
pub struct BuiltInTool {
    /// Such as `money`. In `tools`, it stands for all of its tools.
    pub group: String,
    pub spec: ToolSpec,
    /// Whether it works only while live tools are on.
    pub is_live: bool,
}

struct Listed {
    group: &'static str,
    name: &'static str,
    reach: Reach,
    spec: fn(&str) -> ToolSpec,
    run: RustFunction,
}

pub(super) type RustFunction = fn(Value, &Environment) -> BoxFuture<'_, ToolResult>;

static ALL: LazyLock<Vec<Listed>> = LazyLock::new(|| {
    vec![
        listed::<bill::AddTip>("money"),
        listed::<bill::SplitBill>("money"),
        listed::<trip::AddPrices>("money"),
        listed::<weather::GetWeather>(LIVE_GROUP),
        listed::<internet::SearchInternet>(LIVE_GROUP),
        listed::<internet::FetchPage>(LIVE_GROUP),
        listed::<files::ListFiles>("workspace"),
        listed::<files::ReadFile>("workspace"),
        listed::<files::WriteFile>("workspace"),
        listed::<files::DeleteFile>("workspace"),
        listed::<files::RunTests>("workspace"),
        listed::<trip::SearchFlights>("trip"),
        listed::<trip::SearchHotels>("trip"),
        listed::<trip::GetForecast>("trip"),
        listed::<cloud::ListImages>("cloud"),
        listed::<cloud::ListSizes>("cloud"),
        listed::<cloud::ListKeyPairs>("cloud"),
        listed::<cloud::ListSecurityGroups>("cloud"),
        listed::<cloud::ListSubnets>("cloud"),
        listed::<cloud::LaunchServer>("cloud"),
        listed::<programs::bill::WorkOutBill>(NO_GROUP),
        listed::<programs::trip::PlanTrip>(NO_GROUP),
        listed::<CountLetters>(NO_GROUP),
        listed::<AgentFinish>(NO_GROUP),
    ]
});

impl BuiltInTool {
    pub fn all() -> Vec<Self> {
        let describe = |tool: &Listed| Self {
            group: tool.group.into(),
            spec: (tool.spec)(tool.name),
            is_live: needs_the_internet(tool.name),
        };
        choices().map(describe).collect()
    }
}

impl Reach {
    /// `None` unless the tool is one of Passlight's own.
    pub fn of(tool: &str) -> Option<Self> {
        find(tool).map(|tool| tool.reach)
    }
}

/// The tools that a tool's or a group's name stands for.
pub fn named(name: &str) -> Vec<&'static str> {
    let named = choices().filter(|tool| tool.name == name || tool.group == name);
    named.map(|tool| tool.name).collect()
}

pub fn groups_and_names() -> Vec<&'static str> {
    let mut names: Vec<_> = choices().map(|tool| tool.group).collect();
    names.dedup();
    names.extend(choices().map(|tool| tool.name));
    names
}

/// The weather has sample data to fall back on.
pub fn needs_the_internet(name: &str) -> bool {
    [internet::SearchInternet::NAME, internet::FetchPage::NAME].contains(&name)
}

pub(super) fn entry(name: &str) -> Result<Arc<Entry>, String> {
    let tool = find(name).ok_or(format!("there is no tool called {name}"))?;
    Entry::new((tool.spec)(name), Work::Rust(tool.run))
}

fn find(name: &str) -> Option<&'static Listed> {
    ALL.iter().find(|tool| tool.name == name)
}

fn choices() -> impl Iterator<Item = &'static Listed> {
    ALL.iter().filter(|tool| tool.group != NO_GROUP)
}

fn listed<T: Tool>(group: &'static str) -> Listed {
    Listed { group, name: T::NAME, reach: T::REACH, spec: spec_of::<T>, run: run_with_json::<T> }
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
