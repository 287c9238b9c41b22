//! The bill as an ordinary function. The `program` bot runs it, and the judge gets the right answer from it.

use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::text::money::Amount;
use crate::tools::{Environment, Reach, Tool};

/// Works out what a bill comes to, and what each person pays.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WorkOutBill {
    /// The amount on the bill.
    amount: Amount,
    /// The tip to add, in percent.
    #[serde(default)]
    tip_percent: Amount,
    /// How many people share it.
    #[serde(default = "one")]
    #[schemars(range(min = 1))]
    pub people: u32,
    /// Further bills that the same people share.
    #[serde(default)]
    more_bills: Vec<Bill>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Bill {
    amount: Amount,
    #[serde(default)]
    tip_percent: Amount,
}

impl WorkOutBill {
    pub fn total(&self) -> Result<Amount, String> {
        let mut total = Decimal::ZERO;
        for (amount, tip) in self.bills() {
            if amount.is_sign_negative() || tip.is_sign_negative() {
                return Err("An amount or a tip cannot be negative.".into());
            }
            total += Amount::rounded_to_cents(amount + amount * tip / Decimal::ONE_HUNDRED).0;
        }
        Ok(Amount(total))
    }

    /// The sums that lead up to the answer: each bill, tip and total, whole and for one person.
    pub fn working(&self) -> Result<Vec<Decimal>, String> {
        let total = self.total()?.0;
        let before_tips: Decimal = self.bills().map(|(amount, _)| amount).sum();
        let of_bill = |(amount, percent): (Decimal, Decimal)| {
            let tip = amount * percent / Decimal::ONE_HUNDRED;
            [amount, tip, amount + tip]
        };
        let sums = self.bills().flat_map(of_bill).chain([total, before_tips, total - before_tips]);
        let with_share = |sum: Decimal| [Some(sum), sum.checked_div(self.people.into())];
        Ok(sums.flat_map(with_share).flatten().map(|sum| Amount::rounded_to_cents(sum).0).collect())
    }

    /// Each amount with its tip in percent.
    fn bills(&self) -> impl Iterator<Item = (Decimal, Decimal)> {
        let more = self.more_bills.iter().map(|bill| (bill.amount.0, bill.tip_percent.0));
        [(self.amount.0, self.tip_percent.0)].into_iter().chain(more)
    }

    /// Not yet rounded.
    pub fn share(&self) -> Result<Decimal, String> {
        self.total()?
            .0
            .checked_div(self.people.into())
            .ok_or_else(|| "people must be at least 1.".into())
    }
}

impl Tool for WorkOutBill {
    const NAME: &str = "work_out_bill";
    const REACH: Reach = Reach::Computes;

    async fn run(self, _: &Environment) -> Result<impl Serialize, String> {
        Ok(
            json!({"total": self.total()?, "people": self.people, "each_pays": Amount::rounded_to_cents(self.share()?)}),
        )
    }
}

fn one() -> u32 {
    1
}
