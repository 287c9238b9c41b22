//! The slips in a booking that the user's own words settle.

use jiff::Span;
use serde_json::json;

use super::booking::dollars;
use super::wish::{Length, Stop, Wish, read_date};
use crate::demos::figures::{Figures, is_english};
use crate::keeper::{Doubt, Heard};
use crate::text::pattern;

impl Wish {
    /// `earlier` is the wish that has been booked, if one has.
    pub(super) fn corrections(&self, heard: &Heard, earlier: Option<&Self>) -> Vec<Doubt> {
        let words = heard.from_user.as_str();
        let all = [
            self.unasked_budget(words, earlier),
            self.recounted_stay(words),
            earlier.and_then(|earlier| self.moved_day(&heard.prompt, earlier)),
        ];
        all.into_iter().flatten().filter(|_| is_english(words)).collect()
    }

    fn unasked_budget(&self, words: &str, earlier: Option<&Self>) -> Option<Doubt> {
        let (said, budget) = (Figures::of(words), self.budget?);
        let old = earlier.map(Self::limit).unwrap_or_default();
        let follows_from_old =
            budget == old || !old.0.is_zero() && said.has_two_that_make(budget.0);
        let is_given = follows_from_old || said.has_or_multiplies_to(budget.0, [self.travellers]);
        let why = format!("The user has named no budget of {}.", dollars(budget));
        (!is_given).then(|| Doubt::Correct { argument: "budget", value: json!(old), why })
    }

    fn moved_day(&self, prompt: &str, earlier: &Self) -> Option<Doubt> {
        let wants_no_other = pattern!(r"\b(?:on|keep|with) the same dates\b").is_match(prompt)
            && !pattern!(r"\d|\b(?:not|if|but|or|as|next)\b|n['’]t").is_match(prompt);
        let (value, why) = (json!(earlier.depart), "The user has asked for the same dates.".into());
        (self.depart != earlier.depart && wants_no_other).then_some(Doubt::Correct {
            argument: "depart",
            value,
            why,
        })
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
