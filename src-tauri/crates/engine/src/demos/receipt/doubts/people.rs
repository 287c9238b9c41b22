//! The slips in who was there and who paid that the user's own words settle.

use itertools::Itertools;
use serde_json::json;

use crate::demos::figures::{Figures, is_english};
use crate::demos::receipt::form::{Item, Receipt, is_same_person, is_the_user};
use crate::demos::receipt::note::{Note, sentences_and_lines};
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
        let payer = plain_payer(note, said)?;
        let is_copied = matches!(self.paid.as_slice(), [it] if is_same_person(&it.who, payer));
        let (value, why) = (json!([{"who": payer}]), "The user has said who paid.".into());
        (!is_copied).then_some(Doubt::Correct { argument: "paid", value, why })
    }
}

/// "Ben paid", where nothing else is said about paying.
pub fn plain_payer<'a>(note: &'a Note, said: &str) -> Option<&'a String> {
    let of_paying = pattern!(
        r"\bpa(?:id|y)|\bput (?:in|down|it)\b|\bpicked up the\b|\b(?:chip\w*|gave|tip came|tip was \p{L}+)\b"
    );
    let plainly = pattern!(
        r"^(?:[^,]*[\d%:][^,]*(?:,|:|,? and) |(?:oh|and|so|wait|sorry|actually|correction|it was)\b\W*)*",
        r"(?<who>[\w -]+?) (?:(?:(?:is|was) the one )?who |actually )?",
        r"(?:(?:paid|is paying|picked up)(?: (?:for )?(?:it|it all|everything|everyone|all of us|the (?:whole )?(?:bill|check|tab|thing|lot)))?",
        r"(?: (?:by|with) (?:my |his |her )?\w+)?|put it (?:all )?on (?:my|his|her) card)",
        r"(?:$|,? not [\w -]+$|, (?:so|who|how|what)\b| and (?:left|added|tipped)\b)",
    );
    of_paying.find_iter(said).exactly_one().ok()?;
    let sentence = sentences_and_lines(said).find(|it| of_paying.is_match(it))?;
    let people = note.list_in(&plainly.captures(sentence)?["who"])?;
    let is_one_more = pattern!(r"\b(?:too|also|as well|half|rest)\b").is_match(sentence)
        || pattern!(r"\b(?:card|cash|visa|amex|of it|the rest)\b")
            .is_match(&said.replacen(sentence, "", 1));
    people.into_iter().exactly_one().ok().filter(|_| !is_one_more).map(|place| &note.people[place])
}
