//! The bundled tasks. Each folder has a task's tools, its program and its judge.
//! Its prompts and cases are in the folder of the same name under `assets/scenarios`.

mod bill;
pub mod catalogue;
mod fix_bug;
mod launch_server;
mod mood;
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
use crate::tools::{Tool, spec_of};

/// In the order in which they are offered.
pub const NAMES: [&str; 7] =
    ["bill", "trip", "weather", "mood", "fix-bug", "tidy-files", "launch-server"];

/// A scenario's `judge` names one, whether or not the scenario is bundled.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Demo {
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

fn read<T: DeserializeOwned>(facts: &Value) -> Result<T, String> {
    T::deserialize(facts).map_err(|error| error.to_string())
}
