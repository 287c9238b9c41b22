//! Finds the flights and hotels for a wish. An error says what cannot be had, and what can.
//! It is worded for the traveller, so that a lane can pass it on.

use itertools::Itertools;
use jiff::Span;
use jiff::civil::Date;
use passlight_trace::count;
use rust_decimal::Decimal;

use super::booking::{Closed, Flight, Part, Stay, Trip, dollars};
use super::calendar::{self, days_from, in_words};
use super::wish::{
    Length, MOST_NIGHTS, MOST_TRAVELLERS, Preference, Stop, UNKNOWN, Wish, read_date,
};
use crate::demos::trip::itinerary::{Itinerary, Order};
use crate::demos::trip::world::{City, Hotel, World};
use crate::text::money::Amount;
use crate::text::pattern;

pub const NO_ORIGIN: &str = "The home city is missing. Where does the trip start?";
pub const NO_DESTINATION: &str = "The destination is missing. Which city do you want to go to?";
pub const NO_DAY: &str = "The day is missing. On which day do you want to leave?";
const GUESTS_IN_A_ROOM: u32 = 2;

struct Planner<'a> {
    closed: &'a Closed,
    trip: Trip,
}

pub fn plan(wish: &Wish, closed: &Closed) -> Result<Trip, String> {
    let home = city_with_airport(&wish.origin, NO_ORIGIN)?;
    let stops = tidied(&wish.stops, home);
    let cities: Vec<_> =
        stops.iter().map(|stop| city_with_airport(&stop.city, NO_DESTINATION)).try_collect()?;
    if cities.is_empty() {
        return Err(NO_DESTINATION.into());
    }
    if !(1..=MOST_TRAVELLERS).contains(&wish.travellers) {
        return Err(format!("A trip is for 1 to {MOST_TRAVELLERS} travellers."));
    }
    if wish.depart == UNKNOWN {
        return Err(NO_DAY.into());
    }
    let trip = Trip { wish: wish.clone(), parts: Vec::new(), notes: Vec::new() };
    let mut planner = Planner { closed, trip };
    let (mut here, mut day) = (home, read_date(&wish.depart)?);
    for (number, (stop, city)) in (1..).zip(stops.iter().zip(cities)) {
        let is_last = number == stops.len();
        // Some people list their home as the last stop.
        if is_last && number > 1 && city.name == home.name {
            planner.fly(here, home, day, None)?;
            return planner.within_budget();
        }
        (here, day) = (city, planner.visit(here, city, day, stop, is_last && !wish.fly_home)?);
    }
    if wish.fly_home {
        planner.fly(here, home, day, None)?;
    }
    planner.within_budget()
}

/// A small model may write one stop twice, or give a later day of return as a stop at home.
fn tidied(stops: &[Stop], home: &City) -> Vec<Stop> {
    let mut stops = Vec::from_iter(stops.iter().dedup().cloned());
    if let [.., away, last] = stops.as_mut_slice()
        && city_with_airport(&last.city, NO_DESTINATION).is_ok_and(|city| city.name == home.name)
        && let (Ok(Length::Until(end)), Ok(Length::Until(later))) = (away.length(), last.length())
        // One day later may be the landing of a night flight.
        && later > end + Span::new().days(1)
    {
        away.stay.clone_from(&last.stay);
    }
    stops
}

impl Planner<'_> {
    /// Returns the day on which to go on.
    fn visit(
        &mut self,
        from: &City,
        city: &City,
        day: Date,
        stop: &Stop,
        is_the_end: bool,
    ) -> Result<Date, String> {
        let length = stop.length()?;
        let until = if let Length::Until(until) = length { Some(until) } else { None };
        let arrival = self.fly(from, city, day, until)?;
        let nights = match length {
            _ if is_the_end && !stop.needs_a_hotel() => return Ok(arrival),
            Length::Nights(nights) => nights,
            Length::Until(until) => (until - arrival).get_days(),
            Length::Unknown => {
                return Err(format!(
                    "The length of the stay is missing. How long do you want to stay in {}?",
                    city.name
                ));
            }
        };
        if !(1..=MOST_NIGHTS).contains(&nights) {
            return Err(format!(
                "A stay has from 1 to {MOST_NIGHTS} nights, and that in {} would have {nights}.",
                city.name
            ));
        }
        if stop.needs_a_hotel() {
            self.stay(city, arrival, nights, &stop.hotel)?;
        }
        Ok(arrival + Span::new().days(nights))
    }

    /// Returns the local day of arrival, which has to be before `until`.
    fn fly(
        &mut self,
        from: &City,
        to: &City,
        day: Date,
        until: Option<Date>,
    ) -> Result<Date, String> {
        if from.name == to.name {
            return Err(format!(
                "This trip would fly from {0} to {0}. Where does it start, and where does it go?",
                to.name
            ));
        }
        let preference = self.trip.wish.flights.unwrap_or_default();
        let mut offers = flights_on(from, to, day, preference, self.closed)?;
        let route = format!("from {} to {} on {}", from.name, to.name, in_words(day));
        if let Some(until) = until {
            offers.retain(|(offer, _)| offer.arrives().date() < until);
            if offers.is_empty() {
                return Err(format!(
                    "No flight {route} lands before {}, when the stay ends. Which other dates would suit you?",
                    in_words(until)
                ));
            }
        }
        let free = offers.iter().position(|(_, has_seats)| *has_seats);
        let place =
            free.ok_or(format!("No flight {route} has a seat. Which other day would suit you?"))?;
        if place > 0 {
            self.trip.notes.push(format!(
                "{} {route} is not available, so the next best was taken.",
                offers[0].0.numbers()
            ));
        }
        let offer = &offers[place].0;
        self.trip.parts.push(Part::Flight(Flight {
            from: from.name.clone(),
            to: to.name.clone(),
            date: day,
            flight: offer.numbers(),
            price: Amount(offer.price().0 * Decimal::from(self.trip.wish.travellers)),
            times: times_of(offer),
        }));
        Ok(offer.arrives().date())
    }

    fn stay(
        &mut self,
        city: &City,
        check_in: Date,
        nights: i32,
        asked: &str,
    ) -> Result<(), String> {
        let offers = hotels_in(city, check_in, nights, self.closed);
        let fitting = Vec::from_iter(offers.iter().filter(|(hotel, _)| fits(hotel, asked)));
        let Some(place) = fitting.iter().position(|(_, has_rooms)| *has_rooms) else {
            let free = offers.iter().filter(|(_, has_rooms)| *has_rooms);
            let free =
                free.map(|(hotel, _)| format!("{} ({} stars)", hotel.name, hotel.stars)).join(", ");
            let lack = match fitting.first() {
                Some((hotel, _)) => format!("{} has no room on those nights", hotel.name),
                None => format!("{} has no hotel like \"{asked}\"", city.name),
            };
            return Err(format!(
                "{lack}. These have rooms: {}.",
                if free.is_empty() { "none" } else { &free }
            ));
        };
        if place > 0 {
            self.trip
                .notes
                .push(format!("{} has no room, so the next best was taken.", fitting[0].0.name));
        }
        let (hotel, rooms) =
            (fitting[place].0, self.trip.wish.travellers.div_ceil(GUESTS_IN_A_ROOM));
        self.trip.parts.push(Part::Stay(Stay {
            city: city.name.clone(),
            hotel: hotel.name.clone(),
            stars: hotel.stars,
            check_in,
            nights,
            price: hotel.price_of(nights.unsigned_abs() * rooms),
        }));
        Ok(())
    }

    fn within_budget(self) -> Result<Trip, String> {
        let (total, budget) = (self.trip.total(), self.trip.wish.limit());
        if budget.0.is_zero() || total <= budget {
            return Ok(self.trip);
        }
        Err(format!(
            "This trip costs {} for {}, which is over the budget of {}.",
            dollars(total),
            count(self.trip.wish.travellers, "traveller"),
            dollars(budget)
        ))
    }
}

/// Best first, each with whether it has seats. Unless a surprise has closed them all, one does.
pub fn flights_on(
    from: &City,
    to: &City,
    day: Date,
    preference: Preference,
    closed: &Closed,
) -> Result<Vec<(Itinerary<'static>, bool)>, String> {
    let order = if preference == Preference::Cheapest { Order::Price } else { Order::Duration };
    let mut all = World::get()?.itineraries_on(day, &from.name, &to.name, order)?;
    // Whoever asks for a time of day does not want a detour for it.
    let fewest_stops = all.iter().map(|it| it.stops().len()).min();
    let is_detour = |it: &Itinerary| Some(it.stops().len()) > fewest_stops;
    match preference {
        Preference::Earliest => all.sort_by_key(|it| (is_detour(it), it.departs().time())),
        Preference::Latest => {
            all.sort_by_key(|it| (is_detour(it), std::cmp::Reverse(it.departs().time())))
        }
        Preference::Cheapest | Preference::Fastest => {}
    }
    let is_closed = |it: &Itinerary| closed.flights.contains(&(it.first_number().into(), day));
    Ok(with_availability(all, is_closed, |it| calendar::is_sold_out(&it.numbers(), day)))
}

/// Cheapest first, each with whether it has rooms.
pub fn hotels_in<'a>(
    city: &'a City,
    check_in: Date,
    nights: i32,
    closed: &Closed,
) -> Vec<(&'a Hotel, bool)> {
    let is_closed = |it: &&Hotel| closed.hotels.contains(&(city.name.clone(), it.name.clone()));
    let is_full = |it: &&Hotel| {
        days_from(check_in).take(nights as usize).any(|night| calendar::is_full(city, it, night))
    };
    with_availability(city.hotels_by_price(), is_closed, is_full)
}

/// Chance alone never takes the last offer away.
fn with_availability<T>(
    offers: Vec<T>,
    is_closed: impl Fn(&T) -> bool,
    is_taken: impl Fn(&T) -> bool,
) -> Vec<(T, bool)> {
    let are_all_gone = offers.iter().all(|offer| is_closed(offer) || is_taken(offer));
    let is_free = |offer: &T| !is_closed(offer) && (are_all_gone || !is_taken(offer));
    offers
        .into_iter()
        .map(|offer| (is_free(&offer), offer))
        .map(|(free, offer)| (offer, free))
        .collect()
}

/// `asked` is a name, a least number of stars, or a word for any hotel.
fn fits(hotel: &Hotel, asked: &str) -> bool {
    match pattern!(r"^\s*([1-9])\W*stars?").captures(asked) {
        Some(stars) => stars[1].parse().is_ok_and(|stars: u8| hotel.stars >= stars),
        None if pattern!(r"^\s*(?:cheap\w*|any|unknown)?\s*$").is_match(asked) => true,
        None if pattern!(r"^\s*(?:best|luxury)\s*$").is_match(asked) => hotel.stars == 5,
        None => asked.to_lowercase().contains(&hotel.name.to_lowercase()),
    }
}

pub fn city_with_airport(name: &str, if_missing: &str) -> Result<&'static City, String> {
    if name.trim().is_empty() || name.eq_ignore_ascii_case(UNKNOWN) {
        return Err(if_missing.into());
    }
    let world = World::get()?;
    world.city(name).ok().filter(|city| city.airport.is_some()).ok_or_else(|| {
        let served = world.cities.iter().filter(|city| city.airport.is_some());
        format!(
            "No flight goes to {name}. You can choose from {}.",
            served.map(|city| &city.name).join(", ")
        )
    })
}

/// In local time, as on a ticket.
pub fn times_of(offer: &Itinerary) -> String {
    let (departs, arrives, stops) = (offer.departs(), offer.arrives(), offer.stops().join(" and "));
    let day = if arrives.date() == departs.date() {
        String::new()
    } else {
        format!(" on {}", in_words(arrives.date()))
    };
    let way = if stops.is_empty() { "nonstop".into() } else { format!("via {stops}") };
    format!("{} to {}{day}, {way}", departs.strftime("%H:%M"), arrives.strftime("%H:%M"))
}
