//! The tools that book and cancel. They work on made-up sample data, and each result says so.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::booking::Holiday;
use super::planning::plan;
pub use super::wish::Wish;
use crate::keeper::read;
use crate::tools::{Environment, Reach, SAMPLE, Tool};

impl Tool for Wish {
    const NAME: &str = "book_trip";
    const REACH: Reach = Reach::Changes;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        let Holiday { trip: old, closed } = read(&environment.state.get());
        let standing =
            if old.is_some() { "The earlier booking stands." } else { "Nothing is booked." };
        let wish = self.after(old.as_ref().map(|old| &old.wish));
        let trip = plan(&wish, &closed).map_err(|reason| format!("{reason} {standing}"))?;
        let mut told = json!({"source": SAMPLE, "booked": trip.lines(), "total": trip.total()});
        if !trip.notes.is_empty() {
            told["notes"] = json!(trip.notes);
        }
        environment.state.set(Holiday { trip: Some(trip), closed });
        Ok(told)
    }
}

/// Cancels the whole trip, free of charge.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CancelTrip {}

impl Tool for CancelTrip {
    const NAME: &str = "cancel_trip";
    const REACH: Reach = Reach::Changes;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        let Holiday { trip, closed } = read(&environment.state.get());
        let refund = trip.ok_or("Nothing is booked.")?.total();
        environment.state.set(Holiday { trip: None, closed });
        Ok(json!({"source": SAMPLE, "cancelled": true, "refund": refund}))
    }
}
