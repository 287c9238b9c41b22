//! The restaurant bill's tools.

use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::text::money::Amount;
use crate::tools::{Environment, Reach, Tool};

/// Adds a tip to a bill and returns the total.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddTip {
    bill_amount: Amount,
    /// A fraction, such as 0.25 for 25%.
    tip_rate: Amount,
}

impl Tool for AddTip {
    const NAME: &str = "calculate_total_with_tip";
    const REACH: Reach = Reach::Computes;

    async fn run(self, _: &Environment) -> Result<impl Serialize, String> {
        let (Amount(bill), Amount(rate)) = (self.bill_amount, self.tip_rate);
        if !(Decimal::ZERO..=Decimal::ONE).contains(&rate) {
            return Err(format!(
                "tip_rate must be between 0 and 1, not {rate}. For 25%, pass 0.25."
            ));
        }
        if bill < Decimal::ZERO {
            return Err(format!("bill_amount cannot be negative, but it is {bill}."));
        }
        Ok(Amount::rounded_to_cents(bill + bill * rate))
    }
}

/// Splits a total evenly and returns what each person pays.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SplitBill {
    total_amount: Amount,
    num_people: u32,
}

impl Tool for SplitBill {
    const NAME: &str = "split_bill";
    const REACH: Reach = Reach::Computes;

    async fn run(self, _: &Environment) -> Result<impl Serialize, String> {
        let Amount(total) = self.total_amount;
        if self.num_people == 0 {
            return Err("num_people must be at least 1, not 0.".into());
        }
        if total < Decimal::ZERO {
            return Err(format!("total_amount cannot be negative, but it is {total}."));
        }
        Ok(Amount::rounded_to_cents(total / Decimal::from(self.num_people)))
    }
}
