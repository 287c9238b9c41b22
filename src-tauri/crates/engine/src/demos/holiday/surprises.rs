//! What the user can make happen to a booked trip. Each lane loses the same part of its own.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::booking::{Holiday, Part};
use super::calendar::in_words;
use crate::keeper::read;
use crate::tools::{Environment, Reach, Tool};

/// The airline cancels the trip's first flight.
#[derive(Deserialize, JsonSchema)]
pub struct CancelFlight {}

impl Tool for CancelFlight {
    const NAME: &str = "airline_cancels_flight";
    const REACH: Reach = Reach::Changes;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        lose_first(environment, |part| matches!(part, Part::Flight(_)))
    }
}

/// The trip's first hotel closes.
#[derive(Deserialize, JsonSchema)]
pub struct CloseHotel {}

impl Tool for CloseHotel {
    const NAME: &str = "hotel_closes";
    const REACH: Reach = Reach::Changes;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        lose_first(environment, |part| matches!(part, Part::Stay(_)))
    }
}

fn lose_first(environment: &Environment, is_it: fn(&Part) -> bool) -> Result<String, String> {
    let Holiday { trip, mut closed } = read(&environment.state.get());
    let lack = "This lane has no such booking to lose.";
    let mut trip = trip.ok_or(lack)?;
    let place = trip.parts.iter().position(is_it).ok_or(lack)?;
    let news = match trip.parts.remove(place) {
        Part::Flight(lost) => {
            let number = lost.flight.split(' ').next().unwrap_or_default();
            closed.flights.push((number.into(), lost.date));
            format!(
                "{number} on {} is cancelled, so no flight from {} to {} is booked.",
                in_words(lost.date),
                lost.from,
                lost.to
            )
        }
        Part::Stay(lost) => {
            closed.hotels.push((lost.city.clone(), lost.hotel.clone()));
            format!("{} has closed, so no hotel in {} is booked.", lost.hotel, lost.city)
        }
    };
    trip.notes.push(news.clone());
    environment.state.set(Holiday { trip: Some(trip), closed });
    Ok(news)
}
