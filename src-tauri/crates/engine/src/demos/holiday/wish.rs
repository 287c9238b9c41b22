//! A trip as it is asked for.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::text::money::Amount;
use crate::tools::without_default;

/// What a model writes where the user has not said.
pub const UNKNOWN: &str = "unknown";
pub const MOST_TRAVELLERS: u32 = 20;
pub const MOST_NIGHTS: i32 = 90;

/// Books a whole trip, in place of any earlier booking. If a flight is sold out or a hotel is full, it takes the next best.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Wish {
    /// the home city
    pub origin: String,
    /// the day to leave home, as YYYY-MM-DD or "unknown"
    #[schemars(pattern(r"^([0-9]{4}-[0-9]{2}-[0-9]{2}|unknown)$"))]
    pub depart: String,
    /// the cities to stay in, in order, each with its stay ("3 nights" or "until YYYY-MM-DD") and its hotel ("cheapest", "3 stars", "5 stars", "none" or a name)
    #[schemars(length(min = 1, max = 8))]
    pub stops: Vec<Stop>,
    /// false only for a one-way trip
    pub fly_home: bool,
    /// 1, unless others come along
    #[schemars(range(min = 1, max = MOST_TRAVELLERS))]
    pub travellers: u32,
    /// "cheapest", "fastest", "earliest" or "latest"
    #[serde(default)]
    #[schemars(with = "Preference", transform = without_default)]
    pub flights: Option<Preference>,
    /// the most to spend in all, only if given; 0 lifts it
    #[serde(default)]
    #[schemars(with = "Amount", transform = without_default)]
    pub budget: Option<Amount>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stop {
    pub city: String,
    #[schemars(pattern(r"^([0-9]{1,3} nights?|until [0-9]{4}-[0-9]{2}-[0-9]{2}|unknown)$"))]
    pub stay: String,
    #[serde(default)]
    pub hotel: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Preference {
    #[default]
    Cheapest,
    Fastest,
    Earliest,
    Latest,
}

#[derive(Clone, Copy)]
pub enum Length {
    Nights(i32),
    Until(Date),
    Unknown,
}

impl Wish {
    /// 0 is none.
    pub fn limit(&self) -> Amount {
        self.budget.unwrap_or_default()
    }

    /// A budget and a kind of flight hold until the user changes them.
    pub fn after(self, earlier: Option<&Self>) -> Self {
        let Some(earlier) = earlier else { return self };
        Self {
            budget: self.budget.or(earlier.budget),
            flights: self.flights.or(earlier.flights),
            ..self
        }
    }
}

impl Stop {
    pub fn length(&self) -> Result<Length, String> {
        match self.stay.split_once(' ') {
            Some(("until", day)) => read_date(day).map(Length::Until),
            Some((count, _)) => Ok(count.parse().map_or(Length::Unknown, Length::Nights)),
            None => Ok(Length::Unknown),
        }
    }

    pub fn needs_a_hotel(&self) -> bool {
        !self.hotel.trim().eq_ignore_ascii_case("none")
    }
}

pub fn read_date(written: &str) -> Result<Date, String> {
    let day = written.trim().parse::<Date>().ok().filter(|day| (2000..2200).contains(&day.year()));
    day.ok_or_else(|| no_such_day(written))
}

pub fn no_such_day(written: &str) -> String {
    format!("There is no such day as {written}. Which day do you mean?")
}
