//! Holds a lane's table against the right one.

use async_trait::async_trait;
use itertools::Itertools;
use passlight_trace::Check;
use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::Deserialize;

use super::form::{Receipt, in_cents, is_same_person, is_the_user, is_within_a_cent};
use super::settling::Transfer;
use super::sharing::{Share, Split};
use super::tool::table_in;
use crate::demos::figures::is_named;
use crate::judge::mentions::money;
use crate::judge::prose::Prose;
use crate::judge::{Deed, Evidence};

/// The bill as it should stand when the turn ends.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Wanted {
    /// Without one, or if it cannot be split, the table should stay as it was.
    receipt: Option<Receipt>,
    /// What the reply has to name, such as an amount that was asked about.
    #[serde(default)]
    says: Vec<String>,
}

type Table = (Split, Vec<Transfer>);

#[async_trait]
impl Deed for Wanted {
    async fn checks(&self, evidence: &Evidence) -> Option<Vec<Check>> {
        let right = self.receipt.as_ref().and_then(|receipt| receipt.work_out().ok());
        if !evidence.had_tools {
            let unclear =
                || vec![Check::new("The reply", "says why it cannot split the bill", None, None)];
            return Some(
                right.map_or_else(unclear, |(split, _)| in_words(&split, &evidence.reply)),
            );
        }
        let checks =
            match (right.or_else(|| table_in(&evidence.state_before)), table_in(&evidence.state)) {
                (Some(right), Some(found)) => compare(&right, &found),
                (right, found) => {
                    let total = |table: &Option<Table>| {
                        table
                            .as_ref()
                            .map_or("no table".into(), |(split, _)| in_cents(split.sums.total()))
                    };
                    vec![Check::new(
                        "Total",
                        total(&right),
                        Some(total(&found)),
                        Some(right.is_none() && found.is_none()),
                    )]
                }
            };
        Some([checks, evidence.check_reply(&self.says)].concat())
    }
}

fn compare((right, right_transfers): &Table, (found, transfers): &Table) -> Vec<Check> {
    let [expected, total] = [right, found].map(|split| in_cents(split.sums.total()));
    let mut checks =
        vec![Check::new("Total", &expected, Some(total.clone()), Some(expected == total))];
    for share in &right.shares {
        let owes = found.place_of(&share.name).map(|place| found.shares[place].owes).ok();
        // Somebody who owes nothing need not be listed.
        checks.push(check_share(share, owes.or(share.owes.is_zero().then_some(share.owes))));
    }
    // Debts can be settled in several ways, so only each person's balance counts.
    let balance = |transfers: &[Transfer], name: &str| -> Decimal {
        let part = |it: &Transfer| {
            it.amount
                * Decimal::from(
                    i8::from(is_same_person(&it.from, name))
                        - i8::from(is_same_person(&it.to, name)),
                )
        };
        transfers.iter().map(part).sum()
    };
    let is_even = right.shares.iter().all(|it| {
        is_within_a_cent(balance(right_transfers, &it.name), balance(transfers, &it.name))
    });
    let [expected, settled] = [right_transfers, transfers].map(|all| {
        if all.is_empty() { "nobody".into() } else { all.iter().map(Transfer::in_words).join("; ") }
    });
    checks.push(Check::new("Who pays whom", expected, Some(settled), Some(is_even)));
    checks
}

/// A lane without tools has only its words. The last amount beside each name counts.
fn in_words(right: &Split, reply: &str) -> Vec<Check> {
    let prose = Prose::of(reply);
    let parts = Vec::from_iter(
        prose
            .text
            .split(['\n', ';'])
            .flat_map(|line| line.split(", "))
            .flat_map(|it| it.split(". ")),
    );
    let check = |share: &Share| {
        let names = |part: &str, it: &Share| {
            is_named(&it.name, part) || is_the_user(&it.name) && is_named("you", part)
        };
        let is_about = |part: &&&str| {
            names(part, share) && right.shares.iter().filter(|it| names(part, it)).count() == 1
        };
        match parts.iter().filter(is_about).filter_map(|part| money(part).pop()).next_back() {
            Some(amount) => check_share(share, Some(amount.value)),
            None => Check::new(
                &share.name,
                in_cents(share.owes),
                None,
                reply.trim().is_empty().then_some(false),
            ),
        }
    };
    right.shares.iter().map(check).collect()
}

fn check_share(Share { name, owes, .. }: &Share, found: Option<Decimal>) -> Check {
    Check::new(
        name,
        in_cents(*owes),
        found.map(in_cents),
        Some(found.is_some_and(|found| is_within_a_cent(found, *owes))),
    )
}
