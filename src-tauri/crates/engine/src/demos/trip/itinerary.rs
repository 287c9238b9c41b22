//! Finds the ways to fly from one city to another, across time zones and connections.

use jiff::civil::Date;
use jiff::{SignedDuration, ZonedDateTime};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::world::{City, Flight, World};
use crate::text::money::Amount;

const MOST_LEGS: usize = 3;
const SHORTEST_LAYOVER: SignedDuration = SignedDuration::from_mins(60);
const LONGEST_LAYOVER: SignedDuration = SignedDuration::from_hours(18);

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Duration,
    Price,
}

#[derive(Clone)]
struct Leg<'a> {
    flight: &'a Flight,
    lands_in: &'a City,
    departs: ZonedDateTime,
    arrives: ZonedDateTime,
}

/// One flight, or several that connect.
#[derive(Clone)]
pub struct Itinerary<'a> {
    earlier: Vec<Leg<'a>>,
    last: Leg<'a>,
}

impl World {
    /// Every itinerary that starts on the timetable's day, best first.
    pub fn itineraries(
        &self,
        origin: &str,
        destination: &str,
        order: Order,
    ) -> Result<Vec<Itinerary<'_>>, String> {
        self.itineraries_on(self.date, origin, destination, order)
    }

    pub fn itineraries_on(
        &self,
        day: Date,
        origin: &str,
        destination: &str,
        order: Order,
    ) -> Result<Vec<Itinerary<'_>>, String> {
        let (origin, destination) = (self.city(origin)?, self.city(destination)?);
        if origin.name == destination.name {
            return Err(format!("The origin and the destination are both {}.", origin.name));
        }
        let midnight = day.in_tz(&origin.time_zone).map_err(|error| error.to_string())?;
        let first_legs = self.next_departures(origin, &midnight);
        let mut unfinished: Vec<_> =
            first_legs.map(|last| Itinerary { earlier: Vec::new(), last }).collect();
        let mut found = Vec::new();
        while let Some(trip) = unfinished.pop() {
            if trip.last.lands_in.name == destination.name {
                found.push(trip);
            } else if trip.legs().count() < MOST_LEGS {
                unfinished.extend(self.connections(&trip));
            }
        }
        match order {
            Order::Duration => found.sort_by_key(|trip| (trip.minutes(), trip.price())),
            Order::Price => found.sort_by_key(|trip| (trip.price(), trip.minutes())),
        }
        Ok(found)
    }

    fn connections<'a>(&'a self, trip: &Itinerary<'a>) -> Vec<Itinerary<'a>> {
        let landed = &trip.last.arrives;
        self.next_departures(trip.last.lands_in, &(landed + SHORTEST_LAYOVER))
            .filter(|next| landed.duration_until(&next.departs) <= LONGEST_LAYOVER)
            .filter(|next| trip.legs().all(|leg| leg.flight.from != next.flight.to))
            .map(|last| Itinerary { earlier: trip.legs().cloned().collect(), last })
            .collect()
    }

    /// Each daily flight out of `city`, the first time that it leaves from `earliest` on.
    fn next_departures<'a>(
        &'a self,
        city: &City,
        earliest: &ZonedDateTime,
    ) -> impl Iterator<Item = Leg<'a>> {
        let flights =
            self.flights.iter().filter(|flight| Some(&flight.from) == city.airport.as_ref());
        flights.filter_map(|flight| {
            let today = earliest.with().time(flight.departs).build().ok()?;
            let departs = if today < *earliest { today.tomorrow().ok()? } else { today };
            let lands_in = self.city_with_airport(&flight.to)?;
            let arrives = (&departs + SignedDuration::from_mins(flight.minutes))
                .in_tz(&lands_in.time_zone)
                .ok()?;
            Some(Leg { flight, lands_in, departs, arrives })
        })
    }
}

impl<'a> Itinerary<'a> {
    /// From the first take-off to the last landing, layovers included.
    pub fn minutes(&self) -> i64 {
        self.departs().duration_until(&self.last.arrives).as_mins()
    }

    pub fn price(&self) -> Amount {
        Amount(self.legs().map(|leg| leg.flight.price.0).sum())
    }

    /// Times are local, as on a ticket.
    pub fn summary(&self) -> Value {
        let stops = self.stops();
        json!({
            "flight": self.numbers(),
            "stops": if stops.is_empty() { "nonstop".into() } else { stops.join(", ") },
            "departs": self.departs().strftime("%a %H:%M").to_string(),
            "arrives": self.last.arrives.strftime("%a %H:%M").to_string(),
            "duration": in_hours(self.minutes()),
            "price": self.price(),
        })
    }

    /// Such as `PL106 + PL131`.
    pub fn numbers(&self) -> String {
        Vec::from_iter(self.legs().map(|leg| leg.flight.number.as_str())).join(" + ")
    }

    pub fn first_number(&self) -> &str {
        &self.earlier.first().unwrap_or(&self.last).flight.number
    }

    pub fn stops(&self) -> Vec<&str> {
        self.earlier.iter().map(|leg| leg.lands_in.name.as_str()).collect()
    }

    pub fn arrives(&self) -> &ZonedDateTime {
        &self.last.arrives
    }

    pub fn departs(&self) -> &ZonedDateTime {
        &self.earlier.first().unwrap_or(&self.last).departs
    }

    fn legs(&self) -> impl Iterator<Item = &Leg<'a>> {
        self.earlier.iter().chain([&self.last])
    }
}

/// Such as `11 h 5 min`.
pub fn in_hours(minutes: i64) -> String {
    format!("{} h {} min", minutes / 60, minutes % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_timetable_is_large_and_every_flight_in_it_can_be_flown() {
        let world = World::get().unwrap();
        assert!(world.cities.len() >= 12 && world.flights.len() >= 100);
        let departures = world.cities.iter().map(|city| {
            world.next_departures(city, &world.date.in_tz(&city.time_zone).unwrap()).count()
        });
        assert_eq!(departures.sum::<usize>(), world.flights.len());
    }

    #[test]
    fn every_airport_reaches_every_other_with_layovers_that_can_be_made() {
        let world = World::get().unwrap();
        let airports = || world.cities.iter().filter_map(|city| city.airport.as_deref());
        for (from, to) in airports().flat_map(|from| airports().map(move |to| (from, to))) {
            let Ok(trips) = world.itineraries(from, to, Order::Price) else {
                assert_eq!(from, to);
                continue;
            };
            assert!(!trips.is_empty(), "{from} to {to}");
            for trip in trips {
                let flying: i64 = trip.legs().map(|leg| leg.flight.minutes).sum();
                let stops = trip.earlier.len() as i64;
                assert!((stops * 60..=stops * 18 * 60).contains(&(trip.minutes() - flying)));
            }
        }
    }
}
