//! Splits a receipt. The lane's state is the last receipt that has been accepted.

use serde::Serialize;
use serde_json::{Value, json};

use super::form::Receipt;
use super::settling::Transfer;
use super::sharing::Split;
use crate::text::money::Amount;
use crate::tools::{Environment, Reach, Tool};

impl Tool for Receipt {
    const NAME: &str = "split_receipt";
    const REACH: Reach = Reach::Changes;

    async fn run(self, environment: &Environment) -> Result<impl Serialize, String> {
        let (split, transfers) = self.work_out()?;
        environment.state.set(&self);
        let mut told = split.to_json();
        told["payments"] = transfers.iter().map(Transfer::in_words).collect();
        Ok(told)
    }
}

impl Receipt {
    pub(super) fn work_out(&self) -> Result<(Split, Vec<Transfer>), String> {
        let split = self.split()?;
        let transfers = split.transfers(&self.paid)?;
        Ok((split, transfers))
    }
}

impl Split {
    pub fn to_json(&self) -> Value {
        let owed = self.shares.iter().map(|share| (share.name.clone(), json!(Amount(share.owes))));
        json!({"owed": Value::from_iter(owed), "total": Amount(self.sums.total())})
    }
}

/// `None` while the lane has no table.
pub(super) fn table_in(state: &Value) -> Option<(Split, Vec<Transfer>)> {
    crate::keeper::read::<Option<Receipt>>(state)?.work_out().ok()
}
