//! The slips in a booking that the user's own words settle.

use jiff::Span;
use serde_json::json;

use super::booking::dollars;
use super::wish::{Length, Stop, Wish, read_date};
use crate::demos::figures::{Figures, is_english};
use crate::keeper::{Doubt, Heard};
use crate::text::money::Amount;
use crate::text::pattern;

impl Wish {
    /// `earlier` is the wish that has been booked, if one has.
    pub(super) fn correction(&self, heard: &Heard, earlier: Option<&Self>) -> Option<Doubt> {
        let (words, moved_day) =
            (heard.from_user.as_str(), || self.moved_day(&heard.prompt, earlier?));
        let in_english =
            || self.unasked_hotel(words).or_else(|| self.recounted_stay(words)).or_else(moved_day);
        self.unasked_budget(words, earlier).or_else(|| in_english().filter(|_| is_english(words)))
    }

    fn unasked_budget(&self, words: &str, earlier: Option<&Self>) -> Option<Doubt> {
        let (said, Amount(budget)) = (Figures::of(words), self.budget);
        let old = earlier.map(|earlier| earlier.budget).unwrap_or_default();
        let follows_from_old =
            budget == old.0 || !old.0.is_zero() && said.has_two_that_make(budget);
        let is_given = follows_from_old || said.has_or_multiplies_to(budget, [self.travellers]);
        let why = format!("The user has named no budget of {}.", dollars(self.budget));
        (!is_given).then(|| Doubt::Correct { argument: "budget", value: json!(old), why })
    }

    fn moved_day(&self, prompt: &str, earlier: &Self) -> Option<Doubt> {
        let of_time = pattern!(
            r"\d|day|night|week|month|late|earl|soon|before|after|postpon|delay|push|move|shift|",
            r"dry|rain|\b(?:yes|ok|okay|sure)\b|original|\b(?:other|new|old|first|that) date|undo|back",
        );
        let (value, why) = (json!(earlier.depart), "The user has asked for no other day.".into());
        (self.depart != earlier.depart && !of_time.is_match(prompt)).then_some(Doubt::Correct {
            argument: "depart",
            value,
            why,
        })
    }

    fn unasked_hotel(&self, words: &str) -> Option<Doubt> {
        let of_a_class = pattern!(
            r"\bstars?\b|\*|best|better|luxur|nice|fanc|\btop|good|decent|comfort|\bmid|upgrad|upscale|posh|splurge|",
            r"expensive|pric(?:i|ey)|dear|high|premium|other|different|\b(?:inn|house|grand)\b",
        );
        let is_special =
            |stop: &Stop| stop.needs_a_hotel() && !["", "cheapest"].contains(&stop.hotel.as_str());
        let usual = |stop: &Stop| Stop {
            hotel: if is_special(stop) { "cheapest".into() } else { stop.hotel.clone() },
            ..stop.clone()
        };
        let (value, why) = (
            self.stops.iter().map(|stop| json!(usual(stop))).collect(),
            "The user has asked for no special hotel.".into(),
        );
        (self.stops.iter().any(is_special) && !of_a_class.is_match(words))
            .then_some(Doubt::Correct { argument: "stops", value, why })
    }

    /// A model that turns two dates into nights, or the reverse, counts from the day of departure.
    /// That is a day off if the flight lands on the next.
    fn recounted_stay(&self, words: &str) -> Option<Doubt> {
        let ([stop], depart) = (self.stops.as_slice(), read_date(&self.depart).ok()?) else {
            return None;
        };
        let said = Figures::of(words);
        let (stay, why) = match stop.length().ok()? {
            Length::Nights(nights) if !pattern!(r"night|\bdays?\b|week").is_match(words) => {
                let last = depart.checked_add(Span::new().days(nights)).ok()?;
                said.has(last.day().into()).then(|| {
                    (
                        format!("until {last}"),
                        "The user has given the last day, and no number of nights.",
                    )
                })?
            }
            Length::Until(last) if !said.has(last.day().into()) => {
                let nights = format!("{} night", (last - depart).get_days());
                let is_said = pattern!(r"\b\d+[ -]night")
                    .find_iter(words)
                    .any(|it| it.as_str().replace('-', " ") == nights);
                is_said.then(|| {
                    (
                        format!("{nights}s"),
                        "The user has given the number of nights, and no last day.",
                    )
                })?
            }
            _ => return None,
        };
        Some(Doubt::Correct {
            argument: "stops",
            value: json!([Stop { stay, ..stop.clone() }]),
            why: why.into(),
        })
    }
}
