//! The slips in who was there that the user's own words settle.

use itertools::Itertools;
use serde_json::json;

use super::totals::totals_in;
use crate::demos::figures::{is_english, is_named};
use crate::demos::receipt::form::{Receipt, is_same_person, is_the_user};
use crate::keeper::Doubt;
use crate::text::pattern;

impl Receipt {
    /// A model may seat the user at a table that they only report on.
    pub(super) fn absent_user(&self, words: &str) -> Option<Doubt> {
        let of_the_user = pattern!(r"\b(?:i|me|my|mine|myself|we|us|our|with|ways|people)\b");
        let people = self.people.iter().filter(|name| !is_the_user(name)).cloned().collect_vec();
        let others = Self { people, ..self.clone() };
        let why = "The user has not said that they were at the table.".into();
        (others.people.len() > 1
            && !others.names().any(is_the_user)
            && is_english(words)
            && !of_the_user.is_match(words))
        .then(|| Doubt::Correct { argument: "people", value: json!(others.people), why })
    }

    /// A model may seat the restaurant or its waiter, whose names head the receipt.
    pub(super) fn name_from_the_heading(&self, words: &str) -> Option<Doubt> {
        let is_of_the_heading = |line: &&str| {
            !pattern!(r"\d[.,]\d\d|\b(?:i|me|we|us|with|w|and|for|had)\b|[,&]").is_match(line)
        };
        let rest = words.lines().skip_while(is_of_the_heading).join("\n");
        let at_the_table = Self { people: Vec::new(), ..self.clone() };
        let is_a_guest = |name: &&String| {
            is_the_user(name)
                || is_named(name, &rest)
                || !is_named(name, words)
                || at_the_table.names().any(|it| is_same_person(it, name))
        };
        let (guests, others): (Vec<_>, Vec<_>) = self.people.iter().partition(is_a_guest);
        let why = format!("Only the receipt's heading names {}.", others.iter().join(" and "));
        (others.len() == 1 && guests.len() > 1 && !totals_in(words).is_empty())
            .then(|| Doubt::Correct { argument: "people", value: json!(guests), why })
    }
}
