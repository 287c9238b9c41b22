//! The right answers about a trip, looked up in the sample data.

use std::sync::LazyLock;

use passlight_trace::Check;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::itinerary::in_hours;
use super::program::{PlanTrip, TripQuestion};
use crate::judge::claims::Cues;
use crate::judge::prose::{is_negated, marked_answer};
use crate::judge::quantity::Quantity;
use crate::judge::{Evidence, Question, how_much, mentions, says_there_is_none, yes_or_no};
use crate::text::money::Amount;
use crate::text::pattern;

/// "About 11 hours" is a fair way to say 11 h 5 min.
const MINUTES_OF_SLACK: i64 = 5;

pub fn questions(trip: PlanTrip) -> Result<Vec<Question>, String> {
    let Some(best) = trip.best_flight()? else { return Ok(vec![Box::new(says_no_flights)]) };
    let fare = best.price();
    Ok(match trip.question {
        TripQuestion::FastestFlight => vec![how_long(best.minutes())],
        TripQuestion::CheapestFlight => vec![how_much("Cheapest fare", &FARE, vec![fare], vec![])],
        TripQuestion::WithinBudget => {
            let total = trip.total_with(&best)?;
            let on_the_way = vec![fare.0, total.0 - fare.0, (trip.budget.0 - total.0).abs()];
            vec![
                how_much("Flight and hotel", &TRIP_TOTAL, vec![total], on_the_way),
                whether_it_fits(total <= trip.budget),
            ]
        }
    })
}

fn how_long(minutes: i64) -> Question {
    let right = Decimal::from(minutes);
    Box::new(move |evidence| {
        let quantity = Quantity {
            label: "Fastest flight",
            right,
            is_right: &|found| (found.round() - right).abs() <= MINUTES_OF_SLACK.into(),
            show: &|found| in_hours(found.round().to_i64().unwrap_or_default()),
            find: mentions::durations,
            cues: &FLIGHT_TIME,
            on_the_way: &[],
        };
        quantity.check(evidence)
    })
}

fn whether_it_fits(fits: bool) -> Question {
    let word = |yes| if yes { "yes" } else { "no" };
    let of_the_budget = |clause: &str| {
        let statement = pattern!(
            r"\b(?:(?<yes>enough|sufficient|fits?|covers|afford|within|(?:under|below) (?:\S+ ){0,2}budget)\b",
            r"|exceed|insufficient|over (?:\S+ ){0,2}budget|short by)",
        );
        let said = statement.captures(clause)?;
        // "Not enough for a return flight" is about something else.
        let is_about_more = pattern!(r"enough (?:for|to)\b").is_match(clause) && is_negated(clause);
        let is_denied = is_negated(&clause[..said.get_match().start()]);
        (!is_about_more).then_some(said.name("yes").is_some() != is_denied)
    };
    Box::new(move |Evidence { reply, .. }| {
        let read = |text: &str| yes_or_no::said("", text, of_the_budget);
        let found = marked_answer(reply).and_then(|marked| read(&marked)).or_else(|| read(reply));
        let passed = found.map(|found| found == fits).or(reply.trim().is_empty().then_some(false));
        Check::new("Within budget", word(fits), found.map(|found| word(found).into()), passed)
    })
}

fn says_no_flights(evidence: &Evidence) -> Check {
    let none = pattern!(
        r"\b(?:no|0|zero) (?:available |scheduled |such |matching )?(?:flights?|airport|results|routes?)\b|^\W*none\W*$|came (?:back|up) empty",
        r"|(?:\bnot|n't|\bcannot|\bunable to) (?:\w+ ){0,2}(?:any flights?|a flight|flights|an airport|its own airport|fly|served)\b",
    );
    let fare = |text: &str| {
        let has_currency = |it: &mentions::Mention| text[it.span.clone()].contains(['$', 'd']);
        mentions::money(text).into_iter().find(has_currency).map(|it| Amount(it.value).in_dollars())
    };
    says_there_is_none("Flights", "no flights", none, fare, evidence)
}

static FLIGHT_TIME: LazyLock<Cues> = LazyLock::new(|| {
    Cues {
    before: pattern!(
        r"\b(?:(?<other>layover|stopover|time difference|slow|long(?:er|est)|(?:an)?other|allow|next|second|alternativ|cheap)",
        r"|(?<asked>fastest|quickest|shortest))",
    )
    .clone(),
    after: pattern!(
        r"^\s*(?<other>layover|stopover|ahead|behind|early|before|longer|faster|shorter|time diff)"
    )
    .clone(),
}
});

static FARE: LazyLock<Cues> = LazyLock::new(|| {
    Cues {
    before: pattern!(
        r"\b(?:(?<other>(?:next|second)[ -]cheapest|other|alternativ|fastest|more expensive|sav(?:e|ing))",
        r"|(?<asked>cheapest|lowest|least expensive))",
    )
    .clone(),
    after: pattern!(r"^\s*(?<other>more|less|cheaper|extra)\b").clone(),
}
});

static TRIP_TOTAL: LazyLock<Cues> = LazyLock::new(|| {
    Cues {
    before: pattern!(
        r"\b(?:(?<other>budget|leav(?:es|ing)|remain|left|you have|your\s*$|within|(?:under|over)\s*$|short|by\s*$)",
        r"|(?<asked>total|together|in all|combined|trip)|(?<faint>flight|hotel))",
    )
    .clone(),
    after: pattern!(
        r"^\s*(?:(?<other>budget|left|to spare|under|over|short|remain|(?:per|a|/) ?night|is (?:not )?enough|for the (?:flight|hotel))",
        r"|(?<asked>(?:in )?total|in all|altogether|together))",
    )
    .clone(),
}
});
