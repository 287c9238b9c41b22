//! Holds a booking against the user's words.

use passlight_trace::ToolCall;
use serde::Deserialize;

use super::booking::Holiday;
use super::planning::{NO_DAY, NO_DESTINATION, NO_ORIGIN};
use super::wish::{UNKNOWN, Wish, no_such_day};
use crate::demos::figures::{is_english, is_named};
use crate::demos::trip::world::World;
use crate::keeper::{Doubt, Heard};
use crate::text::money::Amount;
use crate::text::pattern;
use crate::tools::Tool;

/// A model that lacks a city, a date or a budget tends to make one up.
pub fn about_call(call: &ToolCall, holiday: Holiday, heard: &Heard) -> Vec<Doubt> {
    let wish = Wish::deserialize(&call.arguments).ok().filter(|_| call.name == Wish::NAME);
    let (Some(wish), earlier) = (wish, holiday.trip.map(|trip| trip.wish)) else {
        return Vec::new();
    };
    // In another language, a city may have a name that the host does not know.
    let of_city = if is_english(&heard.from_user) { Doubt::Refuse } else { Doubt::Query };
    let refusals =
        [lack_of_money(&wish, heard), made_up_day(&wish, heard).filter(|_| earlier.is_none())];
    let refusals = refusals.into_iter().flatten().map(Doubt::Refuse);
    made_up_city(&wish, heard)
        .map(of_city)
        .into_iter()
        .chain(refusals)
        .chain(wish.corrections(heard, earlier.as_ref()))
        .collect()
}

/// To the tool, a budget of 0 is none.
fn lack_of_money(wish: &Wish, heard: &Heard) -> Option<String> {
    let nothing = pattern!(
        r"\b(?:budget|have|spend|at most)(?: is| of|:)? (?:\$0(?:\.00)?(?:$|[^\d.,]|[.,]\D|\.$)|-\$\d|\$-\d)"
    );
    (wish.limit() <= Amount::default() && nothing.is_match(&heard.prompt))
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
