//! The slips in who paid that the user's own words settle.

use itertools::Itertools;
use serde_json::json;

use crate::demos::figures::Figures;
use crate::demos::receipt::form::{Item, Payment, Receipt, is_same_person};
use crate::demos::receipt::note::{Note, sentences_and_lines};
use crate::judge::mentions::numbers;
use crate::keeper::Doubt;
use crate::text::pattern;

impl Receipt {
    /// A model may give a payer the printed total, though a tip came on top, or a sum of its own.
    pub(super) fn unsaid_payment(&self, words: &str) -> Option<Doubt> {
        let is_a_total = |line: &&str| pattern!(r"^\W*(?:grand )?total\b[^a-z]*$").is_match(line);
        let of_the_rest =
            pattern!(r"\b(?:paid|put|covered)\b.* the (?:rest|remainder|difference)\b");
        let source = match self.paid.as_slice() {
            [_] => words.lines().filter(|line| !is_a_total(line)).join("\n"),
            [_, _] => sentences_and_lines(words).filter(|it| of_the_rest.is_match(it)).join("\n"),
            _ => return None,
        };
        if self.paid.len() == 2 && !pattern!(r"\d").is_match(&source) {
            return None;
        }
        let said = Figures::of(&source);
        let says_a_part =
            pattern!(r"half|third|quarter|\bpart|\bown\b|\bonly\b|so far|another|more|extra")
                .is_match(words);
        let (unsaid, given): (Vec<_>, Vec<_>) =
            self.paid.iter().partition(|it| !said.has(it.amount.0));
        let [payment] = unsaid.as_slice() else { return None };
        let value = given.iter().map(|it| json!(it)).chain([json!({"who": payment.who})]).collect();
        let why = "The user has named no such payment.".into();
        (!says_a_part).then_some(Doubt::Correct { argument: "paid", value, why })
    }

    /// Whoever has paid the bill has not paid less because they paid for a forgotten dish too.
    pub(super) fn shrunk_payment(&self, earlier: &Self, added: &[Item]) -> Option<Doubt> {
        let ([before], [after]) = (earlier.paid.as_slice(), self.paid.as_slice()) else {
            return None;
        };
        let is_of_a_new_dish = added.iter().any(|item| item.cost() == after.amount.0);
        let why = format!("{} has paid the whole bill.", before.who);
        (before.amount.0.is_zero() && is_same_person(&before.who, &after.who) && is_of_a_new_dish)
            .then(|| Doubt::Correct { argument: "paid", value: json!(earlier.paid), why })
    }

    /// "Ben paid 40, not 30", where Ben has paid a part.
    pub(super) fn wrong_part(&self, earlier: &Self, said: &str) -> Option<Doubt> {
        let plainly = pattern!(
            r"^(?:\w+, )?(\w+) (?:actually )?(?:paid|put in) (\p{Sc}?[\d.,]*\d),? not \p{Sc}?[\d.,]+\W*$"
        );
        let [who, part] = plainly.captures(said)?.extract().1;
        let mut paid = earlier.paid.clone();
        let is_theirs = |it: &&mut Payment| is_same_person(&it.who, who) && !it.amount.0.is_zero();
        paid.iter_mut().find(is_theirs)?.amount.0 = numbers(part).first()?.value;
        let why = "The user has corrected a payment.".into();
        (paid != self.paid).then(|| Doubt::Correct { argument: "paid", value: json!(paid), why })
    }

    /// A model may take the card on a receipt for a person.
    pub(super) fn paying_card(&self, said: &str) -> Option<Doubt> {
        let [payment] = self.paid.as_slice() else { return None };
        let is_a_card =
            pattern!(r"\b(?:visa|mastercard|amex|card|debit|credit|cash)\b").is_match(&payment.who);
        let is_the_users = pattern!(r"\bmy (?:card|visa|mastercard|amex)\b").is_match(said);
        let value = if is_the_users { json!([{"who": "Me"}]) } else { json!([]) };
        let why = format!("{} is not a person.", payment.who);
        (is_a_card && !self.people.contains(&payment.who)).then_some(Doubt::Correct {
            argument: "paid",
            value,
            why,
        })
    }

    pub(super) fn wrong_payer(&self, note: &Note, said: &str) -> Option<Doubt> {
        let payments = note.payments_in(said)?;
        let is_copied = |it: &Payment| {
            self.paid.iter().any(|copy| {
                is_same_person(&copy.who, &it.who)
                    && (it.amount.0.is_zero() || copy.amount == it.amount)
            })
        };
        let (value, why) = (json!(payments), "The user has said who paid.".into());
        (self.paid.len() != payments.len() || !payments.iter().all(is_copied))
            .then_some(Doubt::Correct { argument: "paid", value, why })
    }
}
