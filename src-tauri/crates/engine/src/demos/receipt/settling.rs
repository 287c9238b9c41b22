//! Works out who pays whom, once some have paid the restaurant.

use itertools::Itertools;
use rust_decimal::Decimal;

use super::form::{Payment, in_cents, is_the_user};
use super::sharing::{Split, to_cents};
use crate::text::money::Amount;

pub struct Transfer {
    pub from: String,
    pub to: String,
    pub amount: Decimal,
}

impl Transfer {
    pub fn in_words(&self) -> String {
        let Self { from, to, amount } = self;
        let pays = if is_the_user(from) { "I pay".into() } else { format!("{from} pays") };
        format!("{pays} {} {}", if is_the_user(to) { "me" } else { to }, in_cents(*amount))
    }
}

impl Split {
    /// Empty while nobody has paid. What has not been paid yet goes to the restaurant.
    pub fn transfers(&self, paid: &[Payment]) -> Result<Vec<Transfer>, String> {
        if paid.is_empty() {
            return Ok(Vec::new());
        }
        let payments = self.payments(paid)?;
        let unpaid = self.sums.total() - payments.iter().sum::<Decimal>();
        let debts = self
            .shares
            .iter()
            .zip(payments)
            .map(|(share, paid)| (share.name.as_str(), share.owes - paid));
        let (mut debtors, mut creditors): (Vec<_>, Vec<_>) = debts
            .chain([("the restaurant", -unpaid)])
            .filter(|(_, debt)| !debt.is_zero())
            .partition(|(_, debt)| debt.is_sign_positive());
        let mut transfers = Vec::new();
        for (from, debt) in &mut debtors {
            for (to, credit) in &mut creditors {
                let amount = (*debt).min(-*credit);
                if !amount.is_zero() {
                    (*debt, *credit) = (*debt - amount, *credit + amount);
                    transfers.push(Transfer { from: from.to_string(), to: to.to_string(), amount });
                }
            }
        }
        Ok(transfers)
    }

    /// What each person has paid. Those who name no amount share the rest.
    fn payments(&self, paid: &[Payment]) -> Result<Vec<Decimal>, String> {
        let (mut payments, mut sharing) = (vec![Decimal::ZERO; self.shares.len()], Vec::new());
        for Payment { who, amount } in paid {
            for place in self.places_of([who.as_str()])? {
                payments[place] += Amount::rounded_to_cents(amount.0.abs()).0;
                sharing.extend(amount.0.is_zero().then_some(place));
            }
        }
        let (total, named) = (self.sums.total(), payments.iter().sum::<Decimal>());
        if named > total {
            let [named, total] = [named, total].map(in_cents);
            return Err(format!(
                "The payments come to {named}, and the bill only to {total}. Was the rest a tip, or change?"
            ));
        }
        let sharing = sharing.into_iter().unique().collect_vec();
        let parts =
            sharing.iter().map(|_| (total - named) / Decimal::from(sharing.len())).collect_vec();
        sharing
            .iter()
            .zip(to_cents(&parts, total - named))
            .for_each(|(place, part)| payments[*place] += part);
        Ok(payments)
    }
}
