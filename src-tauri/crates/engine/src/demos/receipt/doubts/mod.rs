//! Holds a copied receipt against the user's words. Each file here looks for one kind of slip.

mod charges;
mod corrections;
mod eaters;
mod made_up;
mod moves;
mod own_name;
mod payers;
mod people;
mod printed;
mod quantities;
mod queries;
mod totals;
mod treats;
mod unmentioned;

use passlight_trace::ToolCall;
use serde::Deserialize;

use crate::demos::figures::Figures;
use crate::demos::receipt::change::Change;
use crate::demos::receipt::form::Receipt;
use crate::demos::receipt::note::Note;
use crate::keeper::{Doubt, Heard};
use crate::tools::Tool;

/// Every query begins with this.
pub const AGAIN: &str = "Give the whole call again.";

pub fn about_call(call: &ToolCall, earlier: Option<Receipt>, heard: &Heard) -> Vec<Doubt> {
    let renamed = own_name::in_place_of_me(&call.arguments, earlier.as_ref(), &heard.from_user);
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
    renamed.into_iter().chain(doubts.into_iter().flatten().flatten()).collect()
}

fn about_bill(receipt: &Receipt, is_first: bool, words: &str, heard: &Heard) -> Vec<Option<Doubt>> {
    let note = Note::read(&heard.prompt, receipt);
    // What an earlier turn has said may have been taken back since.
    let of_first_turn = |doubt: Option<Doubt>| doubt.filter(|_| heard.is_first_turn());
    vec![
        receipt.lost_percent_sign(&heard.from_user),
        receipt.gained_percent_sign(None, &heard.from_user),
        receipt.labelled_charge(words).filter(|_| is_first),
        of_first_turn(receipt.worked_out_percentage(words)),
        receipt.unsaid_payment(&heard.from_user),
        receipt.lost_rule(&heard.prompt),
        receipt.paying_card(&heard.from_user),
        receipt.absent_user(&heard.from_user),
        of_first_turn(receipt.name_from_the_heading(words)),
        receipt.settled_by_total(&heard.prompt),
        receipt.as_printed(&heard.prompt),
        receipt.misprinted_charge(&heard.prompt),
        of_first_turn(receipt.included_tax(words)),
        of_first_turn(receipt.surplus_line(words)),
        of_first_turn(receipt.surplus_tip(words)),
        receipt.split_evenly(words),
        of_first_turn(receipt.wrong_eaters("items", &note, words)),
        receipt.miscounted("items", &receipt.items, words),
        of_first_turn(receipt.wrong_payer(&note, words)),
        of_first_turn(receipt.wrong_treat(&note, words)),
        of_first_turn(receipt.made_up_field(None, &note, words)),
        receipt.made_up_line(heard).map(Doubt::Refuse),
        // A later turn may ask to double a tip, or to add to it.
        receipt.made_up_charge(heard).filter(|_| is_first).map(Doubt::Refuse),
        receipt.mismatch_with(&heard.prompt).map(if printed::is_overruled(&heard.prompt) {
            Doubt::Query
        } else {
            Doubt::Refuse
        }),
        of_first_turn(receipt.query(None, &note, words)),
    ]
}

fn about_change(change: &Change, earlier: &Receipt, heard: &Heard) -> Option<Vec<Option<Doubt>>> {
    let (receipt, words) = (change.applied_to(earlier).ok()?, &heard.prompt);
    let note = Note::read(words, &receipt);
    let people = receipt.names().map(String::from).collect();
    let added = Receipt { people, items: change.new_dishes.clone(), ..receipt.clone() };
    let is_all_new = note.lines_in(words).iter().all(|line| *line >= earlier.items.len());
    let gives_a_payment =
        receipt.paid.iter().any(|it| !it.amount.0.is_zero() && Figures::of(words).has(it.amount.0));
    let doubts = [
        receipt.lost_percent_sign(&heard.from_user),
        receipt.lost_rule(words),
        receipt.gained_percent_sign(Some(earlier), words),
        receipt.wrong_part(earlier, words),
        receipt.shrunk_payment(earlier, &change.new_dishes),
        change.unasked_removal(earlier, words),
        Change::unasked_charge(earlier, &receipt, words),
        receipt.unsaid_payment(&heard.from_user).filter(|_| !gives_a_payment),
        added.wrong_eaters("new_dishes", &Note::read(words, &added), words).filter(|_| is_all_new),
        receipt.miscounted("new_dishes", &change.new_dishes, words),
        receipt.wrong_payer(&note, words),
        receipt.wrong_treat(&note, words).filter(|_| earlier.treated.is_empty()),
        receipt.made_up_field(Some(earlier), &note, words),
        receipt.made_up_line(heard).map(Doubt::Refuse),
        receipt.query(Some(earlier), &note, words),
    ];
    let of_lines = [
        change.wrong_move(earlier, &receipt, words),
        change.wrong_price(earlier, &receipt, words),
        change.wrong_count(earlier, &receipt, words),
    ];
    Some(of_lines.into_iter().flatten().map(Some).chain(doubts).collect())
}
