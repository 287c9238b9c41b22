//! The built-in tools that a scenario can name, one by one or by their group.

use itertools::Itertools;
use passlight_trace::ToolSpec;
use serde::Serialize;
use ts_rs::TS;

use super::{bill, holiday, launch_server, receipt, trip, weather};
use crate::tools::count_letters::CountLetters;
use crate::tools::stopping::AgentFinish;
use crate::tools::{Reach, RustTool, Tool, files, internet};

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

/// Each with its group.
static ALL: &[(&str, RustTool)] = &[
    ("money", RustTool::of::<bill::tools::AddTip>()),
    ("money", RustTool::of::<bill::tools::SplitBill>()),
    ("money", RustTool::of::<trip::tools::AddPrices>()),
    (LIVE_GROUP, RustTool::of::<weather::tools::GetWeather>()),
    (LIVE_GROUP, RustTool::of::<internet::SearchInternet>()),
    (LIVE_GROUP, RustTool::of::<internet::FetchPage>()),
    ("workspace", RustTool::of::<files::ListFiles>()),
    ("workspace", RustTool::of::<files::ReadFile>()),
    ("workspace", RustTool::of::<files::WriteFile>()),
    ("workspace", RustTool::of::<files::DeleteFile>()),
    ("workspace", RustTool::of::<files::RunTests>()),
    ("trip", RustTool::of::<trip::tools::SearchFlights>()),
    ("trip", RustTool::of::<trip::tools::SearchHotels>()),
    ("trip", RustTool::of::<trip::tools::GetForecast>()),
    ("holiday", RustTool::of::<holiday::tools::Wish>()),
    ("holiday", RustTool::of::<holiday::tools::CancelTrip>()),
    ("holiday", RustTool::of::<holiday::look_ups::CheckWeather>()),
    ("holiday", RustTool::of::<holiday::look_ups::FindFlights>()),
    ("holiday", RustTool::of::<holiday::look_ups::FindHotels>()),
    ("receipt", RustTool::of::<receipt::form::Receipt>()),
    ("receipt", RustTool::of::<receipt::change::Change>()),
    ("cloud", RustTool::of::<launch_server::tools::ListImages>()),
    ("cloud", RustTool::of::<launch_server::tools::ListSizes>()),
    ("cloud", RustTool::of::<launch_server::tools::ListKeyPairs>()),
    ("cloud", RustTool::of::<launch_server::tools::ListSecurityGroups>()),
    ("cloud", RustTool::of::<launch_server::tools::ListSubnets>()),
    ("cloud", RustTool::of::<launch_server::cloud::LaunchServer>()),
    (NO_GROUP, RustTool::of::<bill::program::WorkOutBill>()),
    (NO_GROUP, RustTool::of::<trip::program::PlanTrip>()),
    (NO_GROUP, RustTool::of::<holiday::surprises::CancelFlight>()),
    (NO_GROUP, RustTool::of::<holiday::surprises::CloseHotel>()),
    (NO_GROUP, RustTool::of::<CountLetters>()),
    (NO_GROUP, RustTool::of::<AgentFinish>()),
];

impl BuiltInTool {
    pub fn all() -> Vec<Self> {
        let describe = |(group, tool): (&str, &RustTool)| Self {
            group: group.into(),
            spec: tool.spec(),
            is_live: needs_the_internet(tool.name),
        };
        choices().map(describe).collect()
    }
}

/// The tools that a tool's or a group's name stands for.
pub fn named(name: &str) -> Vec<&'static RustTool> {
    let named = choices().filter(|(group, tool)| tool.name == name || *group == name);
    named.map(|(_, tool)| tool).collect()
}

pub fn groups_and_names() -> Vec<&'static str> {
    let groups = choices().map(|(group, _)| group).dedup();
    groups.chain(choices().map(|(_, tool)| tool.name)).collect()
}

/// The weather has sample data to fall back on.
pub fn needs_the_internet(name: &str) -> bool {
    [internet::SearchInternet::NAME, internet::FetchPage::NAME].contains(&name)
}

/// `None` unless the tool is one of Passlight's own.
pub fn reach_of(tool: &str) -> Option<Reach> {
    find(tool).map(|tool| tool.reach)
}

pub fn find(name: &str) -> Option<&'static RustTool> {
    ALL.iter().map(|(_, tool)| tool).find(|tool| tool.name == name)
}

fn choices() -> impl Iterator<Item = (&'static str, &'static RustTool)> {
    ALL.iter().map(|(group, tool)| (*group, tool)).filter(|(group, _)| *group != NO_GROUP)
}
