//! The slips in who was there and who paid that the user's own words settle.

use itertools::Itertools;
use serde_json::json;

use crate::demos::figures::{Figures, is_english};
use crate::demos::receipt::form::{Receipt, is_the_user};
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

    /// A model may give a payer the printed total, though a tip came on top, or a sum of its own.
    pub(super) fn unsaid_payment(&self, words: &str) -> Option<Doubt> {
        let [payment] = self.paid.as_slice() else { return None };
        let is_a_total = |line: &&str| pattern!(r"^\W*(?:grand )?total\b[^a-z]*$").is_match(line);
        let said = Figures::of(&words.lines().filter(|line| !is_a_total(line)).join("\n"));
        let says_a_part =
            pattern!(r"half|third|quarter|\bpart|\bown\b|\bonly\b|so far|another|more|extra")
                .is_match(words);
        let (value, why) =
            (json!([{"who": payment.who}]), "The user has named no such payment.".into());
        (!said.has(payment.amount.0) && !says_a_part).then_some(Doubt::Correct {
            argument: "paid",
            value,
            why,
        })
    }
}
