//! Holds a copied receipt against the totals that are printed on it.

use itertools::Itertools;
use regex::Captures;
use rust_decimal::Decimal;
use serde_json::json;

use crate::demos::figures::Figures;
use crate::demos::receipt::form::{Charge, Item, Receipt, Sums, in_cents, is_within_a_cent};
use crate::judge::mentions::numbers;
use crate::keeper::Doubt;
use crate::text::pattern;

/// Each line with a quantity doubles the readings to try.
const MOST_LINES_WITH_QUANTITY: usize = 8;

impl Receipt {
    pub(super) fn mismatch_with(&self, prompt: &str) -> Option<String> {
        let (total, sums) = (self.first_missed(&totals_in(prompt))?, self.sums());
        let with_charges = if sums.total() == sums.items {
            String::new()
        } else {
            format!(", or {} with all charges", in_cents(sums.total()))
        };
        let is_a_lost_line = |gap: &Decimal| {
            *gap > Decimal::ZERO
                && self.items.iter().all(|item| item.price.0 != *gap)
                && Figures::of(prompt).has(*gap)
        };
        let remedy =
            match [total - sums.items, total - sums.total()].into_iter().find(is_a_lost_line) {
                Some(gap) => format!("A line of {} is left out. Who pays for it?", in_cents(gap)),
                None => "Which is right, the lines or the total?".into(),
            };
        Some(format!(
            "The bill does not add up: the dishes come to {}{with_charges}, and its total is given as {}. {remedy}",
            in_cents(sums.items),
            in_cents(total),
        ))
    }

    /// The line "2 Beer 6.00" may cost 6 or 12. If only one reading of all such lines fits the total, that is it.
    pub(super) fn settled_by_total(&self, prompt: &str) -> Option<Doubt> {
        let (totals, said) = (totals_in(prompt), Figures::of(prompt));
        self.first_missed(&totals)?;
        let readings = |item: &Item| {
            let as_a_whole = said.has(item.price.0).then_some(1);
            as_a_whole
                .into_iter()
                .chain([item.quantity()])
                .dedup()
                .map(|times| Item { times, ..item.clone() })
                .collect_vec()
        };
        if self.items.iter().filter(|item| item.quantity() > 1).count() > MOST_LINES_WITH_QUANTITY {
            return None;
        }
        let all = self.items.iter().map(readings).multi_cartesian_product();
        let receipts = all.map(|items| Self { items, ..self.clone() });
        let right = receipts.filter(|it| it.first_missed(&totals).is_none()).exactly_one().ok()?;
        let why = "The printed total shows which prices are for a whole line.".into();
        Some(Doubt::Correct { argument: "items", value: json!(right.items), why })
    }

    /// A tax that is only given as a part of the prices is not added to them.
    pub(super) fn included_tax(&self, words: &str) -> Option<Doubt> {
        let says_so = pattern!(
            r"\b(?:tax|vat|gst|iva|mwst)\W+(?:\d+(?:\.\d+)? ?%\W+)?(?:(?:is|was|already) )*in[ck]l",
            r"|(?:(?:prices|all|everything) (?:already )?includes?|\bin[ck]l\.?|of which|(?m:^)\W*includes) (?:[\d.]+ ?% )?(?:tax|vat|gst|iva|mwst)\b",
        );
        let untaxed = Self { tax: Charge::default(), ..self.clone() };
        let why = "The tax is a part of the prices.".into();
        let fits = untaxed.first_missed(&totals_in(words)).is_none();
        (says_so.is_match(words) && fits && *self != untaxed).then_some(Doubt::Correct {
            argument: "tax",
            value: json!(0),
            why,
        })
    }

    /// Whether the highest total that the user gives is that of the dishes alone.
    pub(super) fn is_printed_without_charges(&self, words: &str) -> bool {
        let (Sums { items, discount, .. }, totals) = (self.sums(), totals_in(words));
        let is_final = pattern!(r"(?m)^\W*total").is_match(words);
        is_final
            && totals.into_iter().max().is_some_and(|it| is_within_a_cent(it, items - discount))
    }

    /// A total that the user gives has to be one of the sums that the lines lead to.
    fn first_missed(&self, totals: &[Decimal]) -> Option<Decimal> {
        let Sums { items, discount, tax, tip } = self.sums();
        let steps =
            [items, items - discount].map(|base| [base, base + tax, base + tip, base + tax + tip]);
        let is_reached = |total: &Decimal| {
            let mut all = steps.into_iter().flatten().chain(self.items.iter().map(Item::cost));
            all.any(|sum| is_within_a_cent(sum, *total))
        };
        totals.iter().copied().find(|total| !is_reached(total))
    }
}

pub(super) fn totals_in(prompt: &str) -> Vec<Decimal> {
    let label = pattern!(
        r"(?<part>\b(?:in|tax|vat|[gh]st|tip|discount|food|drinks?|bar|beverages?) (?:the )?)?",
        r"\b(?:sub-? ?total|total(?: due| to pay)?|amount due|balance due|summe|suma|totale)",
        r"(?: \([^)\n]*\)| in[ck]l?\.? \p{L}+)?(?: (?:is|was|of|says|comes to|came to))?",
        r"(?:[,;]+|[ \t:.=|—]*(?:(?-i:[A-Z]{1,3}|Rs\.?)[ \t:]*)?\p{Sc}? ?)(?<sum>\d[\d,.]*\d)(?<percent> ?%)?",
    );
    let is_of_the_bill = |it: &Captures| it.name("part").or(it.name("percent")).is_none();
    let totals = label.captures_iter(prompt).filter(is_of_the_bill);
    totals.filter_map(|found| Some(numbers(&found["sum"]).first()?.value)).collect()
}
