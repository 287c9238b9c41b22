//! The right answer to a restaurant bill.

use rust_decimal::{Decimal, RoundingStrategy};
use serde::Deserialize;

use super::commitment::Cues;
use super::{Question, how_much, pattern};
use crate::money::Amount;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Facts {
    amount: Amount,
    #[serde(default)]
    tip_percent: Amount,
    /// Without it, the question is the total.
    people: Option<u32>,
    /// Further bills that are shared by the same people.
    #[serde(default)]
    more_bills: Vec<Bill>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bill {
    amount: Amount,
    #[serde(default)]
    tip_percent: Amount,
}

pub fn questions(facts: Facts) -> Result<Vec<Question>, String> {
    let first = Bill { amount: facts.amount, tip_percent: facts.tip_percent };
    let with_tip = |bill: &Bill| {
        Amount::rounded_to_cents(
            bill.amount.0 * (Decimal::ONE + bill.tip_percent.0 / Decimal::ONE_HUNDRED),
        )
        .0
    };
    let total: Decimal = facts.more_bills.iter().chain([&first]).map(with_tip).sum();
    let question = match facts.people {
        Some(0) => return Err("people must be at least 1".into()),
        None | Some(1) => how_much("Total", &TOTAL, vec![Amount(total)]),
        Some(people) => {
            // When the cents do not divide, some people pay one more than the others.
            let share = total / Decimal::from(people);
            let [down, up] = [RoundingStrategy::ToZero, RoundingStrategy::AwayFromZero]
                .map(|way| Amount(share.round_dp_with_strategy(2, way)));
            how_much("Each person pays", &SHARE, vec![Amount::rounded_to_cents(share), down, up])
        }
    };
    Ok(vec![question])
}

/// "With the tip" leads up to a sum that includes it, so it is matched first and by no group.
/// "With a tip of" leads up to the tip.
macro_rules! tip_cues {
    () => {
        concat!(
            r"(?:with|including|after|plus|add(?:ing|ed)?) (?:the |an? |your )?(?:[0-9.]+% )?tip(?:$|[^ ]| (?:[^o]|o[^f]|$))",
            r"|tip included|(?<other>(?:tip|gratuity)(?: amount)?(?: per person| for each| each| share)?\b",
            r"|subtotal|original|includes|of which|one person|remainder)",
        )
    };
}

static SHARE: Cues = Cues {
    before: || {
        pattern!(
            r"\b(?:",
            tip_cues!(),
            r"|(?<asked>each\b|per[ -](?:person|head|diner|guest)|every(?:one|body| person)|share",
            r"|(?:split|divided) (?:\w+ ){0,2}(?:between|among|ways))",
            r"|(?<faint>total|bill|altogether|overall))",
        )
    },
    after: || {
        pattern!(
            r"^\s*(?:tip included",
            r"|(?<other>(?:each |per person )?(?:(?:in |as |of |for )?(?:the |a )?tip|(?:before|without)(?: the| a)?(?: tip)?)|extra|more|left)",
            r"|(?<asked>(?:total |for |from )?(?:each|apiece|(?:per|a|/) ?(?:person|head|diner|guest)))",
            r"|(?<faint>(?:total )?bill|total|overall|altogether|between|among))\b",
        )
    },
};

static TOTAL: Cues = Cues {
    before: || {
        pattern!(
            r"\b(?:",
            tip_cues!(),
            r"|(?<asked>total|altogether|overall|in all|final|pay|owe)|(?<faint>bill (?:was|of|amount)))",
        )
    },
    after: || {
        pattern!(
            r"^\s*(?:(?<asked>(?:in )?total|in all|altogether|overall|(?:with|including) (?:the )?tip|tip included)",
            r"|(?<other>(?:in |as |of |for )?(?:the |a )?tip|(?:before|without)(?: the| a)?(?: tip)?|bill))\b",
        )
    },
};
