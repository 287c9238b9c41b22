//! The bundled tasks. Each folder has a task's tools, its program and its judge.
//! Its prompts and cases are in the folder of the same name under `assets/scenarios`.

mod bill;
pub mod catalogue;
mod figures;
mod fix_bug;
mod holiday;
mod launch_server;
mod mood;
mod receipt;
mod tidy_files;
mod trip;
mod weather;

use passlight_trace::ToolSpec;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::bill::program::WorkOutBill;
use self::trip::program::PlanTrip;
use self::weather::tools::GetWeather;
use crate::files::scenario::Files;
use crate::judge::Expectation;
use crate::keeper::Keeper;
use crate::tools::{Tool, spec_of};

/// In the order in which they are offered.
pub const NAMES: [&str; 9] = [
    "holiday",
    "receipt",
    "bill",
    "trip",
    "weather",
    "mood",
    "fix-bug",
    "tidy-files",
    "launch-server",
];

/// A scenario's `judge` names one, whether or not the scenario is bundled.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Demo {
    Holiday,
    Receipt,
    Bill,
    Trip,
    Weather,
    Mood,
    FixBug,
    TidyFiles,
    LaunchServer,
}

impl Demo {
    pub fn facts_spec(self) -> ToolSpec {
        match self {
            Self::Holiday => spec_of::<holiday::judge::Wanted>("facts"),
            Self::Receipt => spec_of::<receipt::judge::Wanted>("facts"),
            Self::Bill => spec_of::<WorkOutBill>(WorkOutBill::NAME),
            Self::Trip => spec_of::<PlanTrip>(PlanTrip::NAME),
            Self::Weather => spec_of::<GetWeather>(GetWeather::NAME),
            Self::Mood => spec_of::<mood::judge::Label>("facts"),
            Self::FixBug => spec_of::<fix_bug::judge::Project>("facts"),
            Self::TidyFiles => spec_of::<tidy_files::judge::Rule>("facts"),
            Self::LaunchServer => spec_of::<launch_server::judge::Needs>("facts"),
        }
    }

    pub fn expectation(self, facts: &Value, files: &Files) -> Result<Expectation, String> {
        Ok(match self {
            Self::Holiday => Expectation::does(read::<holiday::judge::Wanted>(facts)?),
            Self::Receipt => Expectation::does(read::<receipt::judge::Wanted>(facts)?),
            Self::Bill => Expectation::says(bill::judge::questions(read(facts)?)?),
            Self::Trip => Expectation::says(trip::judge::questions(read(facts)?)?),
            Self::Weather => Expectation::says(vec![weather::judge::question(read(facts)?)?]),
            Self::Mood => Expectation::says(vec![mood::judge::question(read(facts)?)]),
            Self::FixBug => {
                Expectation::does(fix_bug::judge::HiddenTests::of(read(facts)?, files)?)
            }
            Self::TidyFiles => {
                Expectation::does(read::<tidy_files::judge::Rule>(facts)?.checked()?)
            }
            Self::LaunchServer => {
                Expectation::does(launch_server::judge::Order::for_needs(read(facts)?)?)
            }
        })
    }
}

/// The keepers of the states that these built-in tools change.
pub fn keepers_for(tools: &[&str]) -> impl Iterator<Item = &'static dyn Keeper> {
    let all: [(&str, &'static dyn Keeper); 2] = [
        (holiday::tools::Wish::NAME, &holiday::keeper::HolidayKeeper),
        (receipt::form::Receipt::NAME, &receipt::keeper::ReceiptKeeper),
    ];
    all.into_iter().filter(|(tool, _)| tools.contains(tool)).map(|(_, keeper)| keeper)
}

fn read<T: DeserializeOwned>(facts: &Value) -> Result<T, String> {
    T::deserialize(facts).map_err(|error| error.to_string())
}
