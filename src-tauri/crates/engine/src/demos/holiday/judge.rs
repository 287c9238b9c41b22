//! Holds what a lane has booked against each thing that was asked for.

use async_trait::async_trait;
use itertools::Itertools;
use passlight_trace::{Check, count};
use schemars::JsonSchema;
use serde::Deserialize;

use super::booking::{Holiday, Trip, dollars};
use super::calendar::in_words;
use super::planning::plan;
use super::wish::Wish;
use crate::judge::{Deed, Evidence};
use crate::keeper::read;

/// What should be booked when the turn ends.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Wanted {
    /// Without one, nothing should be booked. If it cannot be had, nothing should change. Any flights and any hotel will do, unless it names some.
    trip: Option<Wish>,
    /// What the reply has to name, such as a hotel that was asked about.
    #[serde(default)]
    says: Vec<String>,
}

#[async_trait]
impl Deed for Wanted {
    async fn checks(&self, evidence: &Evidence) -> Option<Vec<Check>> {
        let (before, Holiday { trip: booked, .. }): (Holiday, _) =
            (read(&evidence.state_before), read(&evidence.state));
        let right = self.trip.as_ref().map(|wish| {
            let as_chosen = plan(&with_free_choices_of(booked.as_ref(), wish), &before.closed);
            as_chosen.or_else(|_| plan(wish, &before.closed))
        });
        let checks = match right {
            None => compare(None, booked.as_ref()),
            Some(Err(_)) => compare(before.trip.as_ref(), booked.as_ref()),
            Some(Ok(right)) => compare(Some(&right), booked.as_ref()),
        };
        Some([checks, evidence.check_reply(&self.says)].concat())
    }
}

/// Where the user has left a choice open, the lane's own is right.
fn with_free_choices_of(booked: Option<&Trip>, asked: &Wish) -> Wish {
    let Some(Trip { wish: chosen, .. }) = booked else { return asked.clone() };
    let mut wish = Wish { flights: asked.flights.or(chosen.flights), ..asked.clone() };
    for (stop, chosen) in wish.stops.iter_mut().zip(&chosen.stops) {
        if stop.hotel.is_empty() && chosen.needs_a_hotel() {
            stop.hotel.clone_from(&chosen.hotel);
        }
    }
    wish
}

fn compare(right: Option<&Trip>, booked: Option<&Trip>) -> Vec<Check> {
    let check = |label, describe: fn(&Trip) -> String| {
        let words = |trip: Option<&Trip>| {
            trip.map(describe).filter(|it| !it.is_empty()).unwrap_or("none".into())
        };
        Check::new(label, words(right), Some(words(booked)), Some(words(right) == words(booked)))
    };
    vec![
        check("Total", |trip| dollars(trip.total())),
        check("Flights", |trip| {
            trip.flights()
                .map(|it| {
                    format!(
                        "{} to {} on {} {} ({})",
                        it.from,
                        it.to,
                        in_words(it.date),
                        it.date.year(),
                        it.flight
                    )
                })
                .join("; ")
        }),
        check("Hotels", |trip| {
            trip.stays()
                .map(|it| {
                    format!(
                        "{}, {} from {}",
                        it.hotel,
                        count(it.nights, "night"),
                        in_words(it.check_in)
                    )
                })
                .join("; ")
        }),
        check("Travellers", |trip| trip.wish.travellers.to_string()),
    ]
}
