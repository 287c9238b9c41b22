//! A holiday as an itinerary: for people, for programs and for a model.

use itertools::Itertools;
use passlight_trace::{Budget, Sheet, SheetRow, ToolCall, count};
use rust_decimal::prelude::ToPrimitive;
use serde_json::{Value, json};

use super::booking::{Flight, Holiday, Part, Stay, Trip, dollars};
use super::calendar::{days_from, forecast, in_words};
use super::{claims, doubts};
use crate::demos::trip::world::World;
use crate::keeper::{Claim, Doubt, Heard, Keeper, read};

const MADE_UP: &str = "These flights, hotels, prices and forecasts are made up.";

pub struct HolidayKeeper;

impl Keeper for HolidayKeeper {
    fn sheet(&self, state: &Value) -> Sheet {
        let Holiday { trip: Some(trip), .. } = read(state) else { return Sheet::default() };
        let row = |part: &Part| match part {
            Part::Flight(flight) => row_of_flight(flight),
            Part::Stay(stay) => row_of_stay(stay),
        };
        let mut rows = trip.parts.iter().map(row).collect_vec();
        // A trip can pass through a city twice.
        for place in 0..rows.len() {
            let earlier =
                rows[..place].iter().filter(|it| it.key.starts_with(&rows[place].key)).count();
            rows[place].key += &"+".repeat(earlier);
        }
        let (total, budget) = (trip.total(), trip.wish.limit());
        let share = total.0.checked_div(budget.0).and_then(|share| share.to_f64());
        let notes = notes_on(&trip);
        let line = |row: &SheetRow| {
            format!("{}: {}, {}, {}", row.label, row.title, row.detail, row.amount)
        };
        let sum = format!("Total: {}", dollars(total));
        Sheet {
            text: rows.iter().map(line).chain([sum]).chain(notes.clone()).join("\n"),
            total: Some(dollars(total)),
            budget: share.map(|share| Budget { amount: dollars(budget), share }),
            rows,
            notes,
        }
    }

    fn result(&self, state: &Value) -> Option<Value> {
        let trip = read::<Holiday>(state).trip?;
        let flight = |Flight { from, to, date, flight, price, .. }: &Flight| json!({"from": from, "to": to, "date": date, "flight": flight, "price": price});
        let stay = |Stay { city, hotel, check_in, nights, price, .. }: &Stay| json!({"city": city, "hotel": hotel, "check_in": check_in, "nights": nights, "price": price});
        let (flights, stays) =
            (trip.flights().map(flight).collect_vec(), trip.stays().map(stay).collect_vec());
        Some(json!({"flights": flights, "stays": stays, "total": trip.total()}))
    }

    fn in_words(&self, state: &Value) -> String {
        let Holiday { trip: Some(trip), .. } = read(state) else {
            return "Nothing is booked.".into();
        };
        let notes: String = trip.notes.iter().map(|note| format!(" {note}")).collect();
        format!("Booked: {}. Total: {}.{notes}", trip.lines().join("; "), dollars(trip.total()))
    }

    fn doubts(&self, call: &ToolCall, state: &Value, heard: &Heard) -> Vec<Doubt> {
        doubts::about_call(call, read(state), heard)
    }

    fn dispute(&self, claim: &Claim) -> Option<String> {
        claims::about_reply(claim)
    }
}

fn notes_on(trip: &Trip) -> Vec<String> {
    let travellers = format!("The prices are for {}.", count(trip.wish.travellers, "traveller"));
    let ends_at_home = trip
        .flights()
        .next()
        .zip(trip.flights().last())
        .is_some_and(|(out, back)| out.from == back.to);
    let one_way = (!trip.wish.fly_home && !ends_at_home).then(|| "There is no flight home.".into());
    trip.notes.iter().cloned().chain(one_way).chain([travellers, MADE_UP.into()]).collect()
}

fn row_of_flight(Flight { from, to, date, flight, price, times }: &Flight) -> SheetRow {
    SheetRow {
        label: in_words(*date),
        detail: format!("{flight}, {times}"),
        amount: dollars(*price),
        ..SheetRow::new(format!("flight {from} {to}"), format!("{from} → {to}"))
    }
}

fn row_of_stay(Stay { city, hotel, stars, check_in, nights, price }: &Stay) -> SheetRow {
    let weather = World::get().and_then(|world| world.city(city)).map(|city| {
        let days = days_from(*check_in).take((*nights).clamp(0, 366) as usize + 1);
        match days.filter(|day| forecast(city, *day).rains).map(in_words).collect_vec().as_slice() {
            [] => "dry".into(),
            few @ ([_] | [_, _]) => format!("rain on {}", few.join(" and ")),
            many => format!("rain on {} days", many.len()),
        }
    });
    SheetRow {
        label: in_words(*check_in),
        detail: [count(*nights, "night"), format!("{stars} stars")]
            .into_iter()
            .chain(weather)
            .join(", "),
        amount: dollars(*price),
        ..SheetRow::new(format!("stay {city}"), format!("{hotel}, {city}"))
    }
}
