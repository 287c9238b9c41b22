//! Holds a booking against the user's words, and a reply against the booking.

use passlight_trace::ToolCall;
use serde::Deserialize;

use super::booking::{Holiday, dollars};
use super::planning::{NO_DAY, NO_DESTINATION, NO_ORIGIN};
use super::wish::{UNKNOWN, Wish, no_such_day};
use crate::demos::figures::{Figures, is_named};
use crate::demos::trip::world::World;
use crate::judge::mentions;
use crate::judge::prose::{Prose, clauses, is_negated};
use crate::keeper::{Claim, Doubt, Heard, read};
use crate::text::money::Amount;
use crate::text::pattern;
use crate::tools::Tool;

/// A model that lacks a city, a date or a budget tends to make one up.
pub fn about_call(call: &ToolCall, heard: &Heard) -> Option<Doubt> {
    let wish = Wish::deserialize(&call.arguments).ok().filter(|_| call.name == Wish::NAME)?;
    let earlier = read::<Holiday>(&heard.state).trip.map(|trip| trip.wish);
    let refusal = made_up_city(&wish, heard)
        .or_else(|| lack_of_money(&wish, heard))
        .or_else(|| made_up_day(&wish, heard).filter(|_| earlier.is_none()));
    refusal.map(Doubt::Refuse).or_else(|| wish.correction(heard, earlier.as_ref()))
}

/// To the tool, a budget of 0 is none.
fn lack_of_money(wish: &Wish, heard: &Heard) -> Option<String> {
    let nothing = pattern!(
        r"\b(?:budget|have|spend|at most)(?: is| of|:)? (?:\$0(?:\.00)?(?:$|[^\d.,]|[.,]\D|\.$)|-\$\d|\$-\d)"
    );
    (wish.budget <= Amount::default() && nothing.is_match(&heard.prompt))
        .then(|| "No trip can be had for that. How much can you spend?".into())
}

fn made_up_city(wish: &Wish, heard: &Heard) -> Option<String> {
    let known = heard.known();
    // The tool itself answers a city that does not exist.
    let is_made_up = |name: &str| {
        let city = World::get().and_then(|world| world.city(name));
        city.is_ok_and(|city| !city.names().any(|name| is_named(name, &known)))
    };
    if is_made_up(&wish.origin) {
        return Some(NO_ORIGIN.into());
    }
    wish.stops.iter().any(|stop| is_made_up(&stop.city)).then(|| NO_DESTINATION.into())
}

fn made_up_day(wish: &Wish, heard: &Heard) -> Option<String> {
    let impossible = pattern!(
        r"\b(?:3[01](?:st|th)?(?: of)? feb|31(?:st)?(?: of)? (?:apr|jun|sep|nov))[a-z]*",
        r"|\b(?:feb[a-z]* 3[01]|(?:apr|jun|sep|nov)[a-z]* 31)(?:st|th)?\b",
    );
    if let Some(day) = impossible.find(&heard.prompt) {
        return Some(no_such_day(day.as_str()));
    }
    // Any number that could be a day will do, in any language, unless it counts something else.
    let counts = pattern!(
        r"\d+[ -](?:nights?|days?|weeks?|people|persons?|adults?|of us|stars?|travell?ers?)\b|(?:family|group|party) of \d+"
    );
    let day = pattern!(
        r"(?:^|[^\d$,.])\d{1,2}(?:\D|$)|\b(?:first|second|third|\w{3,}th|last day) of\b|christmas|new year"
    );
    let has_a_day = day.is_match(&counts.replace_all(&heard.from_user, ""));
    (wish.depart != UNKNOWN && !has_a_day).then(|| NO_DAY.into())
}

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
        r"\b(?:booked|reserved|rebooked|confirmed|all set|you (?:now )?(?:stay at|fly home|fly to))\b"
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
