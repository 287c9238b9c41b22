//! A receipt as a table of who owes what: for people, for programs and for a model.

use itertools::Itertools;
use passlight_trace::{Sheet, SheetRow, ToolCall};
use serde_json::Value;

use super::form::{Receipt, Sums, in_cents};
use super::settling::Transfer;
use super::sharing::Share;
use super::tool::table_in;
use super::{claims, doubts};
use crate::keeper::{Claim, Doubt, Heard, Keeper, read};

pub struct ReceiptKeeper;

impl Keeper for ReceiptKeeper {
    fn sheet(&self, state: &Value) -> Sheet {
        let Some((split, transfers)) = table_in(state) else { return Sheet::default() };
        let of_share = |Share { name, owes, reasons }: &Share| SheetRow {
            detail: reasons.join(", "),
            amount: in_cents(*owes),
            ..SheetRow::new(format!("owes {}", name.to_lowercase()), name)
        };
        let of_transfer = |Transfer { from, to, amount }: &Transfer| SheetRow {
            section: "Who pays whom".into(),
            amount: in_cents(*amount),
            ..SheetRow::new(format!("{from} pays {to}"), format!("{from} → {to}"))
        };
        let (total, working) = (in_cents(split.sums.total()), working(split.sums));
        let shares = split
            .shares
            .iter()
            .map(|it| format!("{}: {} ({})", it.name, in_cents(it.owes), it.reasons.join(", ")));
        let lines = shares
            .map(|line| line.replace(" ()", ""))
            .chain([format!("Total: {total}")])
            .chain(working.clone());
        Sheet {
            rows: split
                .shares
                .iter()
                .map(of_share)
                .chain(transfers.iter().map(of_transfer))
                .collect(),
            text: lines.chain(transfers.iter().map(Transfer::in_words)).join("\n"),
            total: Some(total),
            budget: None,
            notes: Vec::from_iter(working),
        }
    }

    fn result(&self, state: &Value) -> Option<Value> {
        table_in(state).map(|(split, _)| split.to_json())
    }

    fn in_words(&self, state: &Value) -> String {
        let Some((receipt, (split, transfers))) =
            read::<Option<Receipt>>(state).zip(table_in(state))
        else {
            return "There is no table yet.".into();
        };
        let shares =
            split.shares.iter().map(|it| format!("{} {}", it.name, in_cents(it.owes))).join(", ");
        let payments: String = transfers.iter().map(|it| format!(" {}.", it.in_words())).collect();
        let (bill, total) = (receipt.lines_in_words(), in_cents(split.sums.total()));
        format!("Bill: {bill}. Shares: {shares}. Total: {total}.{payments}")
    }

    fn doubts(&self, call: &ToolCall, state: &Value, heard: &Heard) -> Vec<Doubt> {
        doubts::about_call(call, read(state), heard)
    }

    fn dispute(&self, claim: &Claim) -> Option<String> {
        claims::about_reply(claim)
    }
}

/// How the total comes about, unless it is the dishes alone.
fn working(Sums { items, discount, tax, tip }: Sums) -> Option<String> {
    let charges = [("− discount", discount), ("+ tax", tax), ("+ tip", tip)];
    let charges = charges
        .iter()
        .filter(|(_, sum)| !sum.is_zero())
        .map(|(name, sum)| format!(" {name} {}", in_cents(*sum)))
        .join("");
    (!charges.is_empty()).then(|| format!("Dishes {}{charges}", in_cents(items)))
}
