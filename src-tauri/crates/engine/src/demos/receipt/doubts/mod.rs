//! Holds a copied receipt against the user's words. Each file here looks for one kind of slip.

mod charges;
mod corrections;
mod eaters;
mod made_up;
mod moves;
mod people;
mod printed;
mod quantities;
mod queries;
mod totals;
mod treats;
mod unmentioned;

use passlight_trace::ToolCall;
use serde::Deserialize;
use serde_json::json;

use crate::demos::receipt::change::Change;
use crate::demos::receipt::form::Receipt;
use crate::demos::receipt::note::Note;
use crate::keeper::{Doubt, Heard};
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
    let note = Note::read(&heard.prompt, receipt);
    // What an earlier turn has said may have been taken back since.
    let of_first_turn = |doubt: Option<Doubt>| doubt.filter(|_| heard.is_first_turn());
    vec![
        receipt.lost_percent_sign(&heard.from_user),
        receipt.gained_percent_sign(&heard.from_user),
        receipt.labelled_charge(words).filter(|_| is_first),
        of_first_turn(receipt.worked_out_percentage(words)),
        receipt.unsaid_payment(&heard.from_user),
        receipt.lost_rule(&heard.prompt),
        receipt.paying_card(&heard.from_user),
        receipt.absent_user(&heard.from_user),
        receipt.settled_by_total(&heard.prompt),
        receipt.as_printed(&heard.prompt),
        receipt.misprinted_charge(&heard.prompt),
        of_first_turn(receipt.surplus_line(words)),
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
    let is_as_before = |doubt: &Doubt| match doubt {
        Doubt::Correct { argument, .. } => json!(earlier)[argument] == json!(receipt)[argument],
        _ => false,
    };
    let doubts = [
        receipt.lost_percent_sign(&heard.from_user),
        receipt.lost_rule(words),
        receipt.gained_percent_sign(words).filter(|it| !is_as_before(it)),
        receipt.shrunk_payment(earlier, &change.new_dishes),
        change.unasked_removal(earlier, words),
        Change::unasked_charge(earlier, &receipt, words),
        receipt.unsaid_payment(&heard.from_user),
        added.wrong_eaters("new_dishes", &Note::read(words, &added), words).filter(|_| is_all_new),
        receipt.miscounted("new_dishes", &change.new_dishes, words),
        receipt.wrong_payer(&note, words),
        receipt.wrong_treat(&note, words).filter(|_| earlier.treated.is_empty()),
        receipt.made_up_field(Some(earlier), &note, words),
        receipt.made_up_line(heard).map(Doubt::Refuse),
        receipt.query(Some(earlier), &note, words),
    ];
    let of_lines =
        [change.wrong_move(earlier, &receipt, words), change.wrong_price(earlier, &receipt, words)];
    Some(of_lines.into_iter().flatten().map(Some).chain(doubts).collect())
}
