//! The sample data: cities, their hotels and weather, and a daily timetable.

use std::sync::LazyLock;

use itertools::Itertools;
use jiff::civil::{Date, Time};
use rust_decimal::Decimal;
use serde::Deserialize;

use crate::files::assets;
use crate::text::money::Amount;

#[derive(Deserialize)]
pub struct World {
    /// The day on which every trip starts. It settles which zones are on summer time.
    pub date: Date,
    pub flights: Vec<Flight>,
    pub cities: Vec<City>,
}

#[derive(Deserialize)]
pub struct Flight {
    pub number: String,
    /// An airport code.
    pub from: String,
    pub to: String,
    /// Local time at `from`.
    pub departs: Time,
    pub minutes: i64,
    pub price: Amount,
}

#[derive(Deserialize)]
pub struct City {
    pub name: String,
    #[serde(default)]
    also_called: Vec<String>,
    pub airport: Option<String>,
    pub time_zone: String,
    pub weather: Weather,
    hotels: Vec<Hotel>,
}

#[derive(Deserialize)]
pub struct Weather {
    pub sky: String,
    pub high_c: i32,
    pub low_c: i32,
}

#[derive(Deserialize)]
pub struct Hotel {
    pub name: String,
    pub stars: u8,
    per_night: Amount,
}

impl World {
    pub fn get() -> Result<&'static Self, String> {
        static WORLD: LazyLock<passlight_trace::Result<World>> =
            LazyLock::new(|| assets::toml("scenarios/trip/sample-data.toml"));
        WORLD.as_ref().map_err(ToString::to_string)
    }

    /// Takes "Tokyo", "tokyo, Japan", "Tokyo (HND)" or "HND".
    pub fn city(&self, asked: &str) -> Result<&City, String> {
        let name = asked.split([',', '(']).next().unwrap_or_default().trim().to_lowercase();
        let matches = |city: &&City| city.names().any(|known| known.to_lowercase() == name);
        self.cities.iter().find(matches).ok_or_else(|| {
            let names: Vec<&str> = self.cities.iter().map(|city| city.name.as_str()).collect();
            format!("The sample data has no city called \"{asked}\". It has {}.", names.join(", "))
        })
    }

    pub fn city_with_airport(&self, code: &str) -> Option<&City> {
        self.cities.iter().find(|city| city.airport.as_deref() == Some(code))
    }
}

impl City {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        [&self.name].into_iter().chain(&self.airport).chain(&self.also_called)
    }

    pub fn hotels_by_price(&self) -> Vec<&Hotel> {
        self.hotels.iter().sorted_by_key(|hotel| hotel.per_night).collect()
    }
}

impl Hotel {
    pub fn price_of(&self, nights: u32) -> Amount {
        Amount(self.per_night.0 * Decimal::from(nights))
    }
}
