//! Holds a copied receipt against the user's words, and a reply against the table.

use passlight_trace::ToolCall;
use rust_decimal::Decimal;
use serde::Deserialize;

use super::form::{Charge, Item, Receipt, Sums, in_cents, is_same_person, is_the_user};
use super::tool::table_in;
use crate::demos::figures::{Figures, is_named};
use crate::judge::mentions::numbers;
use crate::judge::prose::is_negated;
use crate::keeper::{Claim, Doubt, Heard};
use crate::text::pattern;
use crate::tools::Tool;

pub fn about_call(call: &ToolCall, heard: &Heard) -> Option<Doubt> {
    let receipt =
        Receipt::deserialize(&call.arguments).ok().filter(|_| call.name == Receipt::NAME)?;
    let refusal = || receipt.made_up_value(heard).or_else(|| receipt.mismatch_with(&heard.prompt));
    receipt.correction(heard).or_else(|| refusal().map(Doubt::Refuse))
}

impl Receipt {
    fn made_up_value(&self, heard: &Heard) -> Option<String> {
        let (known, words) = (Figures::of(&heard.known()), heard.from_user.as_str());
        let is_a_stand_in = |name: &str| {
            is_the_user(name) || pattern!(r"^(?:person|friend|guest) ?\d+$").is_match(name)
        };
        if let Some(name) = self.names().find(|name| {
            !is_a_stand_in(name) && !is_named(name, words) && !is_named(&format!("{name}s"), words)
        }) {
            return Some(format!("Nobody called {name} was mentioned. Who had what?"));
        }
        let is_known = |item: &&Item| {
            known.has_or_multiplies_to(item.price.0.abs(), 2..=item.who.len().max(4) as u32)
                || known.has(item.cost())
        };
        if let Some(item) = self.items.iter().find(|item| !is_known(item)) {
            return Some(format!(
                "The price of {} for {} is not in the bill. Please check that line.",
                in_cents(item.price.0),
                item.dish
            ));
        }
        // A later turn may ask to double a tip, or to add to it.
        let is_made_up =
            |(_, charge): &(_, &Charge)| heard.state.is_null() && !known.has(charge.figure());
        let (name, charge) = self.charges().into_iter().find(is_made_up)?;
        Some(format!(
            "A {name} of {} is not in the bill. Please check the {name}.",
            charge.figure().normalize()
        ))
    }

    /// A total that the user gives has to be one of the sums that the lines lead to.
    pub(super) fn mismatch_with(&self, prompt: &str) -> Option<String> {
        let label = pattern!(
            r"\b(?:sub-? ?total|total(?: due)?|amount due)(?: (?:is|was|of|says|comes to|came to))?",
            r"[ \t:.=]*(?:[$€£]|USD|EUR|GBP)? ?(?<sum>\d[\d,.]*\d)(?<percent> ?%)?",
        );
        let totals = label.captures_iter(prompt).filter(|found| found.name("percent").is_none());
        let mut totals = totals.filter_map(|found| Some(numbers(&found["sum"]).first()?.value));
        let sums @ Sums { items, discount, tax, tip } = self.sums();
        let steps =
            [items, items - discount].map(|base| [base, base + tax, base + tip, base + tax + tip]);
        let is_reached = |total: &Decimal| {
            let mut all = steps.into_iter().flatten().chain(self.items.iter().map(Item::cost));
            // A till may round a percentage the other way.
            all.any(|sum| (sum - total).abs() <= Decimal::new(1, 2))
        };
        let total = totals.find(|total| !is_reached(total))?;
        let with_charges = if sums.total() == items {
            String::new()
        } else {
            format!(", or {} with all charges", in_cents(sums.total()))
        };
        Some(format!(
            "The bill does not add up: the dishes come to {}{with_charges}, and its total is given as {}. Please check the lines and the total.",
            in_cents(items),
            in_cents(total),
        ))
    }
}

pub fn about_reply(Claim { reply, before, after, heard }: &Claim) -> Option<String> {
    let known = Figures::of(&heard.all());
    let in_cents_too =
        |span: &std::ops::Range<usize>| pattern!(r"[.,]\d\d\b").is_match(&reply[span.clone()]);
    let unknown =
        numbers(reply).into_iter().find(|it| in_cents_too(&it.span) && !known.has(it.value.abs()));
    let Some((split, transfers)) = table_in(after) else {
        return unknown.map(|_| "The reply gives amounts, and no tool has worked them out.".into());
    };
    let Sums { items, discount, tax, tip } = split.sums;
    if let Some(amount) = unknown.filter(|it| ![items, discount, tax, tip].contains(&it.value)) {
        return Some(format!(
            "The reply gives {}, which is not in the table.",
            in_cents(amount.value)
        ));
    }
    let payments = pattern!(r"\b(\w+) (?:owes?|pays?) (\w+) [$€£]?\d").captures_iter(reply);
    let is_made = |from: &str, to: &str| {
        transfers.iter().any(|it| is_same_person(&it.from, from) && is_same_person(&it.to, to))
    };
    for (_, [from, to]) in payments.map(|found| found.extract()) {
        if split.place_of(to).is_ok()
            && (split.place_of(from).is_ok() || is_the_user(from))
            && !is_made(from, to)
        {
            return Some(format!(
                "The reply has a payment from {from} to {to}, and the table has none."
            ));
        }
    }
    let changed = pattern!(
        r"\b(?:I(?:'ve| have)?|been) (?:\w+ )?(?:changed|updated|added|removed|corrected)\b"
    );
    let says_so = changed.find_iter(reply).any(|found| !is_negated(found.as_str()));
    (before == after && says_so)
        .then(|| "The reply says that the table has changed, and it has not.".into())
}
