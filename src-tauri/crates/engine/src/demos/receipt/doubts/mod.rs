//! Holds a copied receipt against the user's words. Each file here looks for one kind of slip.

mod charges;
mod doubled;
mod eaters;
mod people;
mod printed;
mod quantities;
mod queries;
mod totals;
mod unmentioned;

use passlight_trace::ToolCall;
use serde::Deserialize;

use crate::demos::figures::{Figures, is_named};
use crate::demos::receipt::change::Change;
use crate::demos::receipt::form::{Charge, Item, Receipt, in_cents, is_the_user};
use crate::keeper::{Doubt, Heard};
use crate::text::pattern;
use crate::tools::Tool;

pub fn about_call(call: &ToolCall, earlier: Option<Receipt>, heard: &Heard) -> Vec<Doubt> {
    let doubts = match call.name.as_str() {
        Receipt::NAME => Receipt::deserialize(&call.arguments).ok().map(|receipt| {
            // While there is no table, the bill may have come in several turns.
            let words = if earlier.is_some() { &heard.prompt } else { &heard.from_user };
            about_bill(&receipt, earlier.is_none(), words, heard)
        }),
        Change::NAME => Change::deserialize(&call.arguments)
            .ok()
            .zip(earlier)
            .and_then(|(change, earlier)| about_change(&change, &earlier, heard)),
        _ => None,
    };
    doubts.into_iter().flatten().flatten().collect()
}

fn about_bill(receipt: &Receipt, is_first: bool, words: &str, heard: &Heard) -> Vec<Option<Doubt>> {
    vec![
        receipt.lost_percent_sign(&heard.from_user),
        receipt.labelled_charge(words).filter(|_| is_first),
        receipt.unsaid_payment(&heard.from_user),
        receipt.absent_user(&heard.from_user),
        receipt.made_up_field(&heard.from_user),
        receipt.split_evenly(words),
        receipt.wrong_eaters(&heard.prompt).filter(|_| heard.is_first_turn()),
        receipt.miscounted("items", &receipt.items, words),
        receipt.settled_by_total(&heard.prompt),
        receipt.as_printed(&heard.prompt),
        receipt.made_up_line(heard).map(Doubt::Refuse),
        // A later turn may ask to double a tip, or to add to it.
        receipt.made_up_charge(heard).filter(|_| is_first).map(Doubt::Refuse),
        receipt.mismatch_with(&heard.prompt).map(Doubt::Refuse),
        // What an earlier turn has said may have been taken back since.
        receipt.query(None, &heard.prompt).filter(|_| heard.is_first_turn()),
    ]
}

fn about_change(change: &Change, earlier: &Receipt, heard: &Heard) -> Option<Vec<Option<Doubt>>> {
    let (receipt, words) = (change.applied_to(earlier).ok()?, &heard.prompt);
    let doubts = [
        receipt.lost_percent_sign(&heard.from_user),
        receipt.unsaid_payment(&heard.from_user),
        receipt.miscounted("new_dishes", &change.new_dishes, words),
        receipt.made_up_line(heard).map(Doubt::Refuse),
        receipt.query(Some(earlier), words),
    ];
    Some(change.doubled_line(earlier, words).into_iter().map(Some).chain(doubts).collect())
}

impl Receipt {
    fn made_up_line(&self, heard: &Heard) -> Option<String> {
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
        let item = self.items.iter().find(|item| !is_known(item))?;
        Some(format!(
            "The price of {} for {} is not in the bill. Please check that line.",
            in_cents(item.price.0),
            item.dish
        ))
    }

    fn made_up_charge(&self, heard: &Heard) -> Option<String> {
        let known = Figures::of(&heard.known());
        let is_made_up = |(_, charge): &(_, &Charge)| !known.has(charge.figure());
        let (name, charge) = self.charges().into_iter().find(is_made_up)?;
        Some(format!(
            "A {name} of {} is not in the bill. Please check the {name}.",
            charge.figure().normalize()
        ))
    }
}
