//! The tools that look something up in the sample data, and book nothing.
//!
//! A small model stops after the first of three choices, and takes the last of a list for the best.
//! So each tool takes all the choices at once, and its result names the best.

use itertools::{Itertools, iproduct};
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::booking::Holiday;
use super::calendar::forecast;
use super::planning::{
    NO_DESTINATION, NO_ORIGIN, city_with_airport, flights_on, hotels_in, times_of,
};
use super::wish::{Preference, read_date};
use crate::demos::trip::world::{City, World};
use crate::keeper::read;
use crate::tools::{Environment, Reach, SAMPLE, Tool};

const MOST_CITIES: usize = 5;
const MOST_DAYS: usize = 10;
/// For one city and day. With more to compare, each has only its cheapest.
const MOST_FLIGHTS: usize = 3;

/// Gives the weather of these cities on these days.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckWeather {
    #[schemars(length(min = 1, max = MOST_CITIES))]
    cities: Vec<String>,
    #[schemars(length(min = 1, max = MOST_DAYS))]
    dates: Vec<String>,
}

impl Tool for CheckWeather {
    const NAME: &str = "check_weather";
    const REACH: Reach = Reach::Reads;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        let all = iproduct!(cities_called(&self.cities)?, days_of(&self.dates)?);
        let all = all.map(|(city, day)| (city, day, forecast(city, day))).collect_vec();
        let rows = all.iter().map(|(city, day, weather)| {
            let sky = if weather.rains { "rain" } else { "dry" };
            json!({"city": city.name, "date": day, "weather": sky, "high_c": weather.high_c})
        });
        let warmest =
            all.iter().min_by_key(|(.., weather)| -weather.high_c).filter(|_| all.len() > 1);
        let warmest = warmest.map(|(city, day, _)| ("warmest", choice(city, *day)));
        Ok(told("days", rows, warmest, &read(&environment.state.get())))
    }
}

/// Lists flights with the fare for one person.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FindFlights {
    origin: String,
    #[schemars(length(min = 1, max = MOST_CITIES))]
    destinations: Vec<String>,
    #[schemars(length(min = 1, max = MOST_DAYS))]
    dates: Vec<String>,
}

impl Tool for FindFlights {
    const NAME: &str = "find_flights";
    const REACH: Reach = Reach::Reads;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        let holiday: Holiday = read(&environment.state.get());
        let (from, days) = (city_with_airport(&self.origin, NO_ORIGIN)?, days_of(&self.dates)?);
        let most = if self.destinations.len() * days.len() > 1 { 1 } else { MOST_FLIGHTS };
        let mut all = Vec::new();
        for (to, day) in iproduct!(&self.destinations, days) {
            let to = city_with_airport(to, NO_DESTINATION)?;
            let offers = flights_on(from, to, day, Preference::Cheapest, &holiday.closed)?;
            let free = offers.into_iter().filter(|(_, has_seats)| *has_seats);
            all.extend(free.take(most).map(|(offer, _)| (to, day, offer)));
        }
        let rows = all.iter().map(|(to, day, offer)| {
            json!({"to": to.name, "date": day, "times": times_of(offer), "fare": offer.price()})
        });
        let cheapest = all.iter().min_by_key(|(.., offer)| offer.price());
        let cheapest = cheapest.map(|(to, day, offer)| {
            ("cheapest", format!("{}, for {}", choice(to, *day), offer.price().0))
        });
        Ok(told("flights", rows, cheapest, &holiday))
    }
}

/// Lists the hotels that have a room, with its price for one night.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FindHotels {
    #[schemars(length(min = 1, max = MOST_CITIES))]
    cities: Vec<String>,
    date: String,
}

impl Tool for FindHotels {
    const NAME: &str = "find_hotels";
    const REACH: Reach = Reach::Reads;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        let (holiday, day): (Holiday, _) = (read(&environment.state.get()), read_date(&self.date)?);
        let mut all = Vec::new();
        for city in cities_called(&self.cities)? {
            let free =
                hotels_in(city, day, 1, &holiday.closed).into_iter().filter(|(_, free)| *free);
            all.extend(free.map(|(hotel, _)| (city, hotel)));
        }
        let rows = all.iter().map(|(city, hotel)| {
            json!({"city": city.name, "name": hotel.name, "stars": hotel.stars, "price": hotel.price_of(1)})
        });
        let cheapest = all.iter().min_by_key(|(_, hotel)| hotel.price_of(1));
        let cheapest = cheapest.map(|(city, hotel)| {
            ("cheapest", format!("in {}, for {}", city.name, hotel.price_of(1).0))
        });
        Ok(told("hotels", rows, cheapest, &holiday))
    }
}

fn told(
    name: &str,
    rows: impl Iterator<Item = Value>,
    best: Option<(&str, String)>,
    holiday: &Holiday,
) -> Value {
    let mut told = json!({"source": SAMPLE, name: Value::from_iter(rows)});
    if let Some((label, best)) = best {
        told[label] = best.into();
    }
    // A model may take the look-up for the booking.
    if holiday.trip.is_none() {
        told["booked"] = "nothing yet".into();
    }
    told
}

fn choice(city: &City, day: Date) -> String {
    format!("{} on {day}", city.name)
}

fn cities_called(names: &[String]) -> Result<Vec<&'static City>, String> {
    names.iter().map(|name| World::get()?.city(name)).collect()
}

fn days_of(dates: &[String]) -> Result<Vec<Date>, String> {
    dates.iter().map(|date| read_date(date)).collect()
}
