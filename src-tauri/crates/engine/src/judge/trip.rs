//! The right answers about a trip, looked up in the sample data.

use passlight_trace::Check;
use rust_decimal::prelude::ToPrimitive;

use super::commitment::{Cues, committed};
use super::{Question, how_much, mentions, pattern};
use crate::money::Amount;
use crate::programs::trip::{PlanTrip, TripQuestion};
use crate::tools::trip::in_hours;

/// "About 11 hours" is a fair way to say 11 h 5 min.
const MINUTES_OF_SLACK: i64 = 5;

pub fn questions(trip: PlanTrip) -> Result<Vec<Question>, String> {
    let Some(best) = trip.best_flight()? else { return Ok(vec![Box::new(says_no_flights)]) };
    Ok(match trip.question {
        TripQuestion::FastestFlight => vec![how_long(best.minutes())],
        TripQuestion::CheapestFlight => vec![how_much("Cheapest fare", &FARE, vec![best.price()])],
        TripQuestion::WithinBudget => {
            let total = trip.total_with(&best)?;
            vec![
                how_much("Flight and hotel", &TRIP_TOTAL, vec![total]),
                whether_it_fits(total <= trip.budget),
            ]
        }
    })
}

fn how_long(minutes: i64) -> Question {
    Box::new(move |reply| {
        let found = committed(reply, mentions::durations, &FLIGHT_TIME)
            .and_then(|found| found.round().to_i64());
        Check {
            label: "Fastest flight".into(),
            expected: in_hours(minutes),
            found: found.map(in_hours),
            passed: found.is_some_and(|found| (found - minutes).abs() <= MINUTES_OF_SLACK),
        }
    })
}

fn whether_it_fits(fits: bool) -> Question {
    let word = |yes| String::from(if yes { "yes" } else { "no" });
    Box::new(move |reply| {
        let statement = pattern!(
            r"(?<denied>(?:\bnot|n't|\bcannot) (?:\w+ ){0,2}?)?\b(?:(?<yes>yes|enough|fits?|afford|within|",
            r"under (?:\w+ )?(?:\S+ )?budget)\b|no[,.]|exceed|over (?:\w+ )?(?:\S+ )?budget|short by)",
        );
        let last = statement
            .captures_iter(&mentions::plain_text(reply))
            .last()
            .map(|said| said.name("yes").is_some() != said.name("denied").is_some());
        Check {
            label: "Within budget".into(),
            expected: word(fits),
            found: last.map(word),
            passed: last == Some(fits),
        }
    })
}

fn says_no_flights(reply: &str) -> Check {
    let none = pattern!(
        r"\bno (?:available |scheduled |such )?(?:flights?|airport)\b",
        r"|(?:\bnot|n't|\bcannot|\bunable to) (?:\w+ ){0,2}(?:any flights?|a flight|flights|an airport|fly)\b",
    );
    let passed = none.is_match(&mentions::plain_text(reply));
    let fare = || committed(reply, mentions::money, &FARE).map(|fare| Amount(fare).in_dollars());
    let found = if passed { Some("no flights".into()) } else { fare() };
    Check { label: "Flights".into(), expected: "no flights".into(), found, passed }
}

static FLIGHT_TIME: Cues = Cues {
    before: || {
        pattern!(
            r"\b(?:(?<other>layover|stopover|time difference|slow|long(?:er|est)|other|next|second|alternativ|cheap)",
            r"|(?<asked>fastest|quickest|shortest))",
        )
    },
    after: || {
        pattern!(
            r"^\s*(?<other>layover|stopover|ahead|behind|early|before|longer|faster|shorter|time diff)"
        )
    },
};

static FARE: Cues = Cues {
    before: || {
        pattern!(
            r"\b(?:(?<other>(?:next|second)[ -]cheapest|other|alternativ|fastest|more expensive|sav(?:e|ing))",
            r"|(?<asked>cheapest|lowest|least expensive))",
        )
    },
    after: || pattern!(r"^\s*(?<other>more|less|cheaper|extra)\b"),
};

static TRIP_TOTAL: Cues = Cues {
    before: || {
        pattern!(
            r"\b(?:(?<other>budget|leav(?:es|ing)|remain|left|you have|your\s*$|within|under|over|short|by\s*$)",
            r"|(?<asked>total|together|in all|combined|trip)|(?<faint>flight|hotel))",
        )
    },
    after: || {
        pattern!(
            r"^\s*(?:(?<other>budget|left|to spare|under|over|short|remain|(?:per|a) night|is (?:not )?enough|for the (?:flight|hotel))",
            r"|(?<asked>(?:in )?total|in all|altogether|together))",
        )
    },
};
