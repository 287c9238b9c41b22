//! A receipt and who had what, as a model copies it from the user's words.

use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::text::money::Amount;

/// Stands for all the people.
pub const EVERYONE: &str = "everyone";

/// Works out who owes what on a new bill.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Receipt {
    /// everyone at the table
    #[schemars(length(min = 1, max = 50))]
    pub people: Vec<String>,
    /// each line with its dish, its price as written, times only if that is the price of one of several, and who had it, with "x2" after a name for two portions
    #[schemars(length(max = 200))]
    pub items: Vec<Item>,
    /// an amount, or a percentage such as "10%", or 0
    #[serde(default)]
    pub discount: Charge,
    /// likewise
    #[serde(default)]
    pub tax: Charge,
    /// likewise, with any service charge
    #[serde(default)]
    pub tip: Charge,
    /// who paid the restaurant, with an amount only if it was a part
    #[serde(default)]
    #[schemars(length(max = 50))]
    pub paid: Vec<Payment>,
    /// whose share others take on, by whom, and an amount only if it is a part
    #[serde(default)]
    #[schemars(length(max = 10))]
    pub treated: Vec<Treat>,
    /// only if the user says so: "tip after tax" or "tip split evenly"
    #[serde(default)]
    #[schemars(length(max = 2))]
    pub rules: Vec<Rule>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub dish: String,
    pub price: Amount,
    #[serde(default = "once", skip_serializing_if = "is_once")]
    #[schemars(range(min = 1, max = 1000))]
    pub times: u32,
    #[schemars(length(max = 100))]
    pub who: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Charge {
    Sum(Amount),
    Percent(#[schemars(pattern(r"^[0-9]{1,3}(\.[0-9]{1,4})?%$"))] String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Payment {
    pub who: String,
    // 0 is whatever the others have not paid.
    #[serde(default)]
    pub amount: Amount,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Treat {
    pub who: String,
    #[schemars(length(max = 50))]
    pub by: Vec<String>,
    // 0 is the whole share.
    #[serde(default)]
    pub amount: Amount,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Rule {
    #[serde(rename = "tip after tax")]
    TipAfterTax,
    #[serde(rename = "tip split evenly")]
    TipSplitEvenly,
}

/// The foot of the receipt, each in whole cents.
#[derive(Debug, Clone, Copy)]
pub struct Sums {
    pub items: Decimal,
    pub discount: Decimal,
    pub tax: Decimal,
    pub tip: Decimal,
}

impl Sums {
    pub fn total(&self) -> Decimal {
        self.items - self.discount + self.tax + self.tip
    }
}

impl Item {
    /// Each name with its portions. `Kai x2` has two.
    pub fn eaters(&self) -> impl Iterator<Item = (&str, usize)> {
        self.who.iter().map(|written| counted(written))
    }

    pub fn cost(&self) -> Decimal {
        Amount::rounded_to_cents(self.price.0 * Decimal::from(self.times)).0
    }
}

impl Default for Charge {
    fn default() -> Self {
        Self::Sum(Amount::default())
    }
}

impl Charge {
    /// The amount or the percentage, without its sign: a receipt prints a discount as a negative number.
    pub fn figure(&self) -> Decimal {
        match self {
            Self::Sum(Amount(sum)) => sum.abs(),
            Self::Percent(text) => text
                .trim_end_matches('%')
                .parse::<Decimal>()
                .unwrap_or_default()
                .abs()
                .min(1000.into()),
        }
    }

    fn on(&self, base: Decimal) -> Decimal {
        let factor =
            if let Self::Sum(_) = self { Decimal::ONE } else { base / Decimal::ONE_HUNDRED };
        Amount::rounded_to_cents(self.figure() * factor).0
    }
}

impl Receipt {
    pub fn charges(&self) -> [(&'static str, &Charge); 3] {
        [("discount", &self.discount), ("tax", &self.tax), ("tip", &self.tip)]
    }

    /// The discount comes off first. Tax and tip in percent are on what is left.
    pub fn sums(&self) -> Sums {
        let items = self.items.iter().map(Item::cost).sum();
        let discount = self.discount.on(items);
        let tax = self.tax.on(items - discount);
        let tipped_tax = if self.rules.contains(&Rule::TipAfterTax) { tax } else { Decimal::ZERO };
        Sums { items, discount, tax, tip: self.tip.on(items - discount + tipped_tax) }
    }
}

/// `Kai x2` is Kai, twice.
pub fn counted(written: &str) -> (&str, usize) {
    let parts = written.rsplit_once(" x");
    let counted = parts.and_then(|(name, count)| Some((name, count.parse::<u8>().ok()?.into())));
    counted.unwrap_or((written, 1))
}

pub fn is_everyone(name: &str) -> bool {
    [EVERYONE, "everyone else", "everybody", "all", "table", "the table"]
        .contains(&name.trim().to_lowercase().as_str())
}

/// People call themselves "I" in one place and "me" in the next.
pub fn is_the_user(name: &str) -> bool {
    ["i", "me", "myself", "you", "user"].contains(&name.trim().to_lowercase().as_str())
}

pub fn is_same_person(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
        || is_the_user(one) && is_the_user(other)
}

/// Such as `23.10`. The user's words may be in any currency, so it names none.
pub fn in_cents(amount: Decimal) -> String {
    format!("{:.2}", Amount::rounded_to_cents(amount).0)
}

/// A till may round a percentage the other way, and a cent that does not divide may go to anybody.
pub fn is_within_a_cent(one: Decimal, other: Decimal) -> bool {
    (one - other).abs() <= Decimal::new(1, 2)
}

fn once() -> u32 {
    1
}

fn is_once(times: &u32) -> bool {
    *times == 1
}
