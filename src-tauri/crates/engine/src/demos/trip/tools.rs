//! The trip's tools. They answer from made-up sample data, and each result says so.

use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::itinerary::{Itinerary, Order};
use super::world::{Hotel, World};
use crate::text::money::Amount;
use crate::tools::{Environment, Reach, SAMPLE, Tool};

const MOST_RESULTS: usize = 3;

/// Finds one-way flights, best first.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SearchFlights {
    origin: String,
    destination: String,
    /// "duration" or "price"
    sort_by: Order,
}

impl Tool for SearchFlights {
    const NAME: &str = "search_flights";
    const REACH: Reach = Reach::Reads;

    async fn run(self, _: &Environment) -> Result<impl Serialize, String> {
        let found = World::get()?.itineraries(&self.origin, &self.destination, self.sort_by)?;
        let flights: Vec<_> = found.iter().take(MOST_RESULTS).map(Itinerary::summary).collect();
        Ok(json!({"source": SAMPLE, "flights": flights}))
    }
}

/// Finds hotels, cheapest first.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SearchHotels {
    city: String,
    nights: u32,
}

impl Tool for SearchHotels {
    const NAME: &str = "search_hotels";
    const REACH: Reach = Reach::Reads;

    async fn run(self, _: &Environment) -> Result<impl Serialize, String> {
        if !(1..=365).contains(&self.nights) {
            return Err(format!("nights must be between 1 and 365, not {}.", self.nights));
        }
        let offer = |hotel: &Hotel| {
            let price = hotel.price_of(self.nights);
            json!({"name": hotel.name, "stars": hotel.stars, "total_price": price})
        };
        let hotels = World::get()?.city(&self.city)?.hotels_by_price();
        Ok(json!({"source": SAMPLE, "hotels": hotels.into_iter().map(offer).collect::<Vec<_>>()}))
    }
}

/// Gives a city's weather.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetForecast {
    city: String,
}

impl Tool for GetForecast {
    const NAME: &str = "get_forecast";
    const REACH: Reach = Reach::Reads;

    async fn run(self, _: &Environment) -> Result<impl Serialize, String> {
        let weather = &World::get()?.city(&self.city)?.weather;
        Ok(
            json!({"source": SAMPLE, "sky": weather.sky, "high_c": weather.high_c, "low_c": weather.low_c}),
        )
    }
}

/// Adds up prices.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddPrices {
    prices: Vec<Amount>,
}

impl Tool for AddPrices {
    const NAME: &str = "add_prices";
    const REACH: Reach = Reach::Computes;

    async fn run(self, _: &Environment) -> Result<impl Serialize, String> {
        Ok(Amount::rounded_to_cents(self.prices.iter().map(|price| price.0).sum::<Decimal>()))
    }
}
