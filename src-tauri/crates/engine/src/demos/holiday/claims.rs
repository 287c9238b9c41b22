//! Holds a reply against the booking.

use super::booking::{Holiday, Stay, Trip, dollars};
use super::calendar::in_words;
use crate::demos::figures::Figures;
use crate::judge::mentions;
use crate::judge::prose::{Prose, clauses, is_negated};
use crate::keeper::{Claim, read};
use crate::text::money::Amount;
use crate::text::pattern;

pub fn about_reply(Claim { reply, before, after, heard }: &Claim) -> Option<String> {
    let (before, after) = (read::<Holiday>(before).trip, read::<Holiday>(after).trip);
    let prose = Prose::of(reply);
    let is_a_statement = |sentence: &&str| {
        !pattern!(r"\?|\b(?:if|once|would|could|can|will be|to be)\b").is_match(sentence)
    };
    let statements =
        prose.sentences().into_iter().map(|range| &prose.text[range]).filter(is_a_statement);
    let claims = Vec::from_iter(statements.flat_map(clauses).filter(|clause| !is_negated(clause)));
    let says = |words: &regex::Regex| claims.iter().any(|claim| words.is_match(claim));
    let booked = pattern!(
        r"\b(?:booked|reserved|rebooked|confirmed|all set|you (?:now )?(?:stay at|fly|leave|go to))\b"
    );
    let changed = pattern!(
        r"\b(?:I|we)(?:'ve| have)? (?:\w+ )?(?:changed|moved|rebooked|extended|shortened|added|upgraded|updated|switched|cancell?ed)\b",
        r"|\b(?:is|are|been) (?:now )?(?:changed|moved|rebooked|extended|shortened|upgraded|updated)\b|\btrip (?:is|has been) cancell?ed",
    );
    let Some(trip) = &after else {
        let is_untrue = before.is_none() && says(changed)
            || says(booked) && !says(pattern!("cancell?ed|refund"));
        return is_untrue
            .then(|| "The reply says that something is booked, and nothing is.".into());
    };
    if before.as_ref().is_some_and(|before| before.parts == trip.parts) && says(changed) {
        return Some("The reply says that the trip has changed, and it has not.".into());
    }
    if pattern!(r"\bnothing (?:is|was|has been) booked").is_match(reply) && heard.errors.is_empty()
    {
        return Some("The reply says that nothing is booked, and a trip is.".into());
    }
    let is_over = pattern!(r"\b(?:exceeds|is (?:over|above|more than)) (?:\S+ ){0,3}budget");
    let has_changed = before.as_ref() != Some(trip);
    if has_changed && heard.errors.is_empty() && says(is_over) {
        return Some("The reply says that the trip is over the budget, and it is not.".into());
    }
    if let Some(dispute) = wrong_stay(trip, &prose.text) {
        return Some(dispute);
    }
    let known = Figures::of(&heard.all());
    let totals =
        pattern!(r"\btotal\b[^.$\d]{0,30}(\$[\d,]+(?:\.\d\d)?)").captures_iter(&prose.text);
    let mut totals = totals.filter_map(|found| Some(mentions::numbers(&found[1]).first()?.value));
    let wrong = totals.find(|total| *total != trip.total().0 && !known.has(*total))?;
    Some(format!(
        "The reply gives the total as {}, and it is {}.",
        dollars(Amount(wrong)),
        dollars(trip.total())
    ))
}

/// A model tends to begin a stay on the day of departure, though the flight lands on the next.
fn wrong_stay(trip: &Trip, reply: &str) -> Option<String> {
    let days = pattern!(
        r"^(?: in [\w ]+?)?,? from (?:[a-z]+ )?(?<first>\d{1,2})(?:st|nd|rd|th)?(?: [a-z]+)?",
        r" (?:to|until) (?:[a-z]+ )?(?<last>\d{1,2})(?:st|nd|rd|th)?\b",
    );
    let is_true_of = |stay: &Stay, found: &regex::Captures| {
        [("first", stay.check_in), ("last", stay.check_out())]
            .iter()
            .all(|(name, day)| found[*name].parse() == Ok(day.day()))
    };
    trip.stays().find_map(|stay| {
        let found = days.captures(reply.split_once(&stay.hotel)?.1)?;
        // Two stays may be in hotels of the same name.
        let is_true = trip.stays().any(|it| it.hotel == stay.hotel && is_true_of(it, &found));
        let [first, last] = [stay.check_in, stay.check_out()].map(in_words);
        (!is_true).then(|| {
            format!(
                "The reply has other days for {}, which is booked from {first} to {last}.",
                stay.hotel
            )
        })
    })
}
