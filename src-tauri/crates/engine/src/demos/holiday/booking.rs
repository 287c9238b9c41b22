//! A lane's state: what it has booked, and what a surprise has closed.

use itertools::Itertools;
use jiff::Span;
use jiff::civil::Date;
use passlight_trace::count;
use serde::{Deserialize, Serialize};

use super::wish::Wish;
use crate::text::money::Amount;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Holiday {
    pub trip: Option<Trip>,
    pub closed: Closed,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Closed {
    /// Each by its number and its day.
    pub flights: Vec<(String, Date)>,
    /// Each by its city and its name.
    pub hotels: Vec<(String, String)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trip {
    pub wish: Wish,
    /// In travel order.
    pub parts: Vec<Part>,
    /// Such as that the first choice was full.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Part {
    Flight(Flight),
    Stay(Stay),
}

/// One journey, whatever its stops.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    pub from: String,
    pub to: String,
    /// The local day of departure.
    pub date: Date,
    pub flight: String,
    /// For all travellers.
    pub price: Amount,
    /// Such as `10:20 to 12:45 on 11 Apr, nonstop`.
    pub times: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stay {
    pub city: String,
    pub hotel: String,
    pub stars: u8,
    pub check_in: Date,
    pub nights: i32,
    /// For all travellers and nights.
    pub price: Amount,
}

impl Stay {
    pub fn check_out(&self) -> Date {
        self.check_in.saturating_add(Span::new().try_days(self.nights).unwrap_or_default())
    }
}

impl Trip {
    pub fn flights(&self) -> impl Iterator<Item = &Flight> {
        self.parts
            .iter()
            .filter_map(|part| if let Part::Flight(it) = part { Some(it) } else { None })
    }

    pub fn stays(&self) -> impl Iterator<Item = &Stay> {
        self.parts.iter().filter_map(|part| if let Part::Stay(it) = part { Some(it) } else { None })
    }

    pub fn total(&self) -> Amount {
        let prices = self.flights().map(|it| it.price).chain(self.stays().map(|it| it.price));
        Amount(prices.map(|price| price.0).sum())
    }

    /// For a model.
    pub fn lines(&self) -> Vec<String> {
        let line = |part: &Part| match part {
            Part::Flight(Flight { from, to, date, flight, price, .. }) => {
                format!("{date} flight {flight} from {from} to {to}, {}", dollars(*price))
            }
            Part::Stay(Stay { city, hotel, check_in, nights, price, .. }) => {
                format!(
                    "{check_in} {hotel} in {city}, {}, {}",
                    count(*nights, "night"),
                    dollars(*price)
                )
            }
        };
        self.parts.iter().map(line).collect_vec()
    }
}

/// Every price in the sample data is in whole dollars.
pub fn dollars(amount: Amount) -> String {
    amount.in_dollars().trim_end_matches(".00").into()
}
