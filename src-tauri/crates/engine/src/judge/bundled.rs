//! The judges of the bundled scenarios, each of which knows its task.

use passlight_trace::ToolSpec;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Expectation, Expected, bill, cloud, fix_bug, mood, tidy, trip, weather};
use crate::Scenario;
use crate::programs::bill::WorkOutBill;
use crate::programs::trip::PlanTrip;
use crate::tools::weather::GetWeather;
use crate::tools::{Tool, spec_of};

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BundledJudge {
    Bill,
    Trip,
    Weather,
    Mood,
    FixBug,
    TidyFiles,
    LaunchServer,
}

impl BundledJudge {
    pub fn facts_spec(self) -> ToolSpec {
        match self {
            Self::Bill => spec_of::<WorkOutBill>(WorkOutBill::NAME),
            Self::Trip => spec_of::<PlanTrip>(PlanTrip::NAME),
            Self::Weather => spec_of::<GetWeather>(GetWeather::NAME),
            Self::Mood => spec_of::<mood::Label>("facts"),
            Self::FixBug => spec_of::<fix_bug::Project>("facts"),
            Self::TidyFiles => spec_of::<tidy::Rule>("facts"),
            Self::LaunchServer => spec_of::<cloud::Needs>("facts"),
        }
    }

    pub fn expectation(self, facts: &Value, scenario: &Scenario) -> Result<Expectation, String> {
        Ok(Expectation(match self {
            Self::Bill => Expected::Says(bill::questions(read(facts)?)?),
            Self::Trip => Expected::Says(trip::questions(read(facts)?)?),
            Self::Weather => Expected::Says(vec![weather::question(read(facts)?)?]),
            Self::Mood => Expected::Says(vec![mood::question(read(facts)?)]),
            Self::FixBug => Expected::Passes(fix_bug::HiddenTests::of(read(facts)?, scenario)?),
            Self::TidyFiles => Expected::Deletes(read::<tidy::Rule>(facts)?.checked()?),
            Self::LaunchServer => Expected::Launches(cloud::Order::for_needs(read(facts)?)?),
        }))
    }
}

fn read<T: DeserializeOwned>(facts: &Value) -> Result<T, String> {
    T::deserialize(facts).map_err(|error| error.to_string())
}
