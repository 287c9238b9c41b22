//! What a copied receipt seems to lack, or to have made up. These go by a few English words, and
//! can be mistaken. So they only ask, and change nothing.

use itertools::Itertools;
use rust_decimal::Decimal;

use super::AGAIN;
use super::totals::totals_in;
use crate::demos::figures::is_english;
use crate::demos::receipt::form::{Item, Receipt, Sums, is_same_person, is_within_a_cent};
use crate::demos::receipt::note::{Note, sentences_and_lines};
use crate::judge::mentions::numbers;
use crate::judge::prose::is_negated;
use crate::keeper::Doubt;
use crate::text::pattern;

impl Receipt {
    /// All in one, since the host asks only once. `earlier` is the table that this is to change.
    pub(super) fn query(&self, earlier: Option<&Self>, note: &Note, words: &str) -> Option<Doubt> {
        let clauses = if earlier.is_none() { self.left_out(note, words) } else { Vec::new() };
        let left_out = (!clauses.is_empty()).then(|| {
            let clauses = clauses.join("\" and in \"");
            format!("An amount in \"{clauses}\" seems to be left out. If so, add it.")
        });
        let treat = self.lost_treat(words).map(|clause| {
            format!("\"{clause}\" seems to be a treat. If so, give it under \"treated\".")
        });
        let unsaid = self.unmentioned(earlier, words).map(|(field, _)| {
            format!("The user seems to say nothing for \"{field}\". If so, leave it out.")
        });
        let pronoun = self.names().find(|name| pattern!(r"^(?:he|him|she|her)$").is_match(name));
        let pronoun =
            pronoun.map(|it| format!("\"{it}\" is not a name. If the user gives one, use that."));
        let all = [left_out, treat, pronoun].into_iter().flatten().chain(unsaid).join(" ");
        let asked = format!("{AGAIN} {all}");
        (!all.is_empty() && is_english(words)).then_some(Doubt::Query(asked))
    }

    fn lost_treat<'a>(&self, words: &'a str) -> Option<&'a str> {
        let treat =
            pattern!(r"\b(?:treat(?:s|ed|ing)?|cover(?:s|ed|ing)?|pay(?:s|ing)? for) (\w+)");
        let is_a_guest = |word: &str| {
            ["him", "her"].contains(&word) || self.names().any(|name| is_same_person(name, word))
        };
        let is_a_treat = |clause: &&str| {
            !is_negated(clause) && treat.captures_iter(clause).any(|found| is_a_guest(&found[1]))
        };
        sentences_and_lines(words).find(is_a_treat).filter(|_| self.treated.is_empty())
    }

    /// The first few clauses with an amount that is nowhere in this receipt, unless a printed total vouches for it.
    fn left_out<'a>(&self, note: &Note, words: &'a str) -> Vec<&'a str> {
        let Sums { items, discount, tax, tip } = self.sums();
        let of_item =
            |it: &Item| [it.price.0, it.cost(), it.cost() / Decimal::from(it.quantity().max(1))];
        let used = self.items.iter().flat_map(of_item).chain([
            items,
            discount,
            tax,
            tip,
            self.sums().total(),
        ]);
        let used = used
            .chain(self.charges().map(|(_, charge)| charge.figure()))
            .chain([note.people.len().into()])
            .chain(self.paid.iter().map(|it| it.amount.0))
            .chain(self.treated.iter().map(|it| it.amount.0))
            .chain(note.servings.iter().filter_map(|it| it.count).map(Decimal::from))
            .collect_vec();
        let is_no_line = pattern!(
            r"table|guest|server|order|check|date|tel\b|visa|card|cash|change|suggest|guide|total|vat|incl|\bif\b|birthday|[#*/]|\d:\d"
        );
        let is_unused = |clause: &&str| {
            numbers(clause).iter().any(|it| {
                let is_an_amount = pattern!(r"[$€£]|[.,]\d\d$").is_match(&clause[it.span.clone()])
                    || pattern!(r"^%|^ each|^\)?(?:$|, )").is_match(&clause[it.span.end..])
                        && !pattern!(r"(?:[x×]|\b(?:had|ate|drank) )$")
                            .is_match(&clause[..it.span.start]);
                is_an_amount && !used.iter().any(|used| is_within_a_cent(*used, it.value.abs()))
            })
        };
        let clauses = sentences_and_lines(words);
        let has_no_total = totals_in(words).is_empty();
        let is_unchecked =
            |it: &str| has_no_total || pattern!(r"\b(?:paid|put in|tip\w*)\b").is_match(it);
        clauses
            .filter(|it| is_unchecked(it) && !is_no_line.is_match(it) && is_unused(it))
            .take(5)
            .collect()
    }
}
