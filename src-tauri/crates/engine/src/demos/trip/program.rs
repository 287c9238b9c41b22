//! The trip as an ordinary function. The `program` bot runs it, and the judge gets the right answer from it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::itinerary::{Itinerary, Order};
use super::world::{Hotel, World};
use crate::text::money::Amount;
use crate::tools::{Environment, Reach, SAMPLE, Tool};

/// Finds the best flight, and for a budget the cheapest hotel too.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlanTrip {
    /// What to find out.
    pub question: TripQuestion,
    /// The city to leave from.
    origin: String,
    /// The city to go to.
    destination: String,
    /// Nights in a hotel. Only for a budget.
    #[serde(default)]
    nights: u16,
    /// The most to spend. Only for a budget.
    #[serde(default)]
    pub budget: Amount,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TripQuestion {
    FastestFlight,
    CheapestFlight,
    WithinBudget,
}

impl PlanTrip {
    pub fn best_flight(&self) -> Result<Option<Itinerary<'static>>, String> {
        let order = if self.question == TripQuestion::FastestFlight {
            Order::Duration
        } else {
            Order::Price
        };
        Ok(World::get()?.itineraries(&self.origin, &self.destination, order)?.into_iter().next())
    }

    /// The flight and the cheapest hotel together.
    pub fn total_with(&self, flight: &Itinerary) -> Result<Amount, String> {
        if self.budget.0.is_zero() {
            return Err("That question needs a budget.".into());
        }
        Ok(Amount(flight.price().0 + self.cheapest_hotel()?.price_of(self.nights.into()).0))
    }

    fn cheapest_hotel(&self) -> Result<&'static Hotel, String> {
        let hotels = World::get()?.city(&self.destination)?.hotels_by_price();
        Ok(hotels.first().ok_or("That city has no hotel.")?)
    }
}

impl Tool for PlanTrip {
    const NAME: &str = "plan_trip";
    const REACH: Reach = Reach::Reads;

    async fn run(self, _: &Environment) -> Result<impl Serialize, String> {
        let flight = self.best_flight()?;
        let mut plan = json!({"source": SAMPLE, "question": self.question, "flight": flight.as_ref().map(Itinerary::summary)});
        if let Some(flight) = flight.filter(|_| self.question == TripQuestion::WithinBudget) {
            let total = self.total_with(&flight)?;
            (plan["total"], plan["within_budget"]) = (json!(total), json!(total <= self.budget));
            plan["hotel"] = json!(self.cheapest_hotel()?.name);
        }
        Ok(plan)
    }
}
