//! The holiday's tools. They answer from made-up sample data, and each result says so.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::booking::Holiday;
use super::calendar::{days_from, forecast};
use super::planning::{
    NO_DESTINATION, NO_ORIGIN, city_with_airport, flights_on, hotels_in, plan, times_of,
};
pub use super::wish::Wish;
use super::wish::{Preference, read_date};
use crate::demos::trip::world::World;
use crate::keeper::read;
use crate::tools::{Environment, Reach, SAMPLE, Tool};

const MOST_FLIGHTS: usize = 3;

impl Tool for Wish {
    const NAME: &str = "book_trip";
    const REACH: Reach = Reach::Changes;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        let Holiday { trip: old, closed } = read(&environment.state.get());
        let standing =
            if old.is_some() { "The earlier booking stands." } else { "Nothing is booked." };
        let trip = plan(&self, &closed).map_err(|reason| format!("{reason} {standing}"))?;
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

/// Gives the weather of one day.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckWeather {
    city: String,
    date: String,
}

impl Tool for CheckWeather {
    const NAME: &str = "check_weather";
    const REACH: Reach = Reach::Reads;

    async fn run(self, _: &Environment) -> Result<impl Serialize, String> {
        let (city, day) = (World::get()?.city(&self.city)?, read_date(&self.date)?);
        let weather = forecast(city, day);
        let sky = if weather.rains { "rain" } else { "dry" };
        let mut told =
            json!({"source": SAMPLE, "city": city.name, "weather": sky, "high_c": weather.high_c});
        if weather.rains {
            told["next_dry_day"] = json!(days_from(day).find(|day| !forecast(city, *day).rains));
        }
        Ok(told)
    }
}

/// Lists one day's flights with the fare for one person, and books nothing.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FindFlights {
    origin: String,
    destination: String,
    date: String,
}

impl Tool for FindFlights {
    const NAME: &str = "find_flights";
    const REACH: Reach = Reach::Reads;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        let from = city_with_airport(&self.origin, NO_ORIGIN)?;
        let (to, day) =
            (city_with_airport(&self.destination, NO_DESTINATION)?, read_date(&self.date)?);
        let Holiday { closed, .. } = read(&environment.state.get());
        let offers = flights_on(from, to, day, Preference::Cheapest, &closed)?;
        let free =
            Vec::from_iter(offers.iter().filter(|(_, has_seats)| *has_seats).take(MOST_FLIGHTS));
        let flights = free.iter().map(
            |(it, _)| json!({"flight": it.numbers(), "times": times_of(it), "fare": it.price()}),
        );
        // A small model takes the last of a list for the cheapest, so that is said in words.
        let cheapest = free.first().map(|(it, _)| it.price());
        Ok(
            json!({"source": SAMPLE, "to": to.name, "flights": Vec::from_iter(flights), "cheapest_fare": cheapest}),
        )
    }
}

/// Lists a city's hotels with the price of a room for one night, and books nothing.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FindHotels {
    city: String,
    date: String,
}

impl Tool for FindHotels {
    const NAME: &str = "find_hotels";
    const REACH: Reach = Reach::Reads;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        let (city, day) = (World::get()?.city(&self.city)?, read_date(&self.date)?);
        let Holiday { closed, .. } = read(&environment.state.get());
        let hotels = hotels_in(city, day, 1, &closed).into_iter().map(|(hotel, has_rooms)| {
            json!({"name": hotel.name, "stars": hotel.stars, "price": hotel.price_of(1), "full": !has_rooms})
        });
        Ok(json!({"source": SAMPLE, "city": city.name, "hotels": Vec::from_iter(hotels)}))
    }
}
