//! Exact decimal numbers that travel as plain JSON numbers.
//!
//! In binary floating point, 1.005 is a little less than 1.005, and rounds to the wrong cent.

use std::borrow::Cow;

use rust_decimal::{Decimal, RoundingStrategy};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

/// Small enough that a product of two cannot overflow, and that JSON keeps every cent.
const LARGEST: f64 = 1e12;

/// A sum of money, or a rate.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Amount(pub Decimal);

impl Amount {
    pub fn rounded_to_cents(exact: Decimal) -> Self {
        Self(exact.round_dp_with_strategy(2, RoundingStrategy::MidpointAwayFromZero))
    }

    /// Such as `$2,714.00`.
    pub fn in_dollars(self) -> String {
        let cents = Self::rounded_to_cents(self.0).0;
        let mut digits = format!("{:.2}", cents.abs());
        for comma in (1..digits.len() - ".00".len()).rev().skip(2).step_by(3) {
            digits.insert(comma, ',');
        }
        format!("{}${digits}", if cents < Decimal::ZERO { "-" } else { "" })
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number: serde_json::Number =
            self.0.normalize().to_string().parse().map_err(ser::Error::custom)?;
        number.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        if number.abs() >= LARGEST {
            return Err(de::Error::custom(format!("{number:e} is too large")));
        }
        // Printing gives the shortest digits that mean this number: those that were written.
        number.to_string().parse().map(Self).map_err(de::Error::custom)
    }
}

impl JsonSchema for Amount {
    fn schema_name() -> Cow<'static, str> {
        "Amount".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "number"})
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dollars_are_grouped_and_rounded_half_up() {
        let dollars = |json| serde_json::from_str::<Amount>(json).unwrap().in_dollars();
        assert_eq!(dollars("1.005"), "$1.01");
        assert_eq!(dollars("135.7"), "$135.70");
        assert_eq!(dollars("2714"), "$2,714.00");
        assert_eq!(dollars("-123456789.5"), "-$123,456,789.50");
        assert_eq!(dollars("1e-40"), "$0.00");
    }
}
