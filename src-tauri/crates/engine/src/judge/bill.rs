//! The right answer to a restaurant bill.

use rust_decimal::RoundingStrategy;

use super::commitment::Cues;
use super::{Question, how_much, pattern};
use crate::money::Amount;
use crate::programs::bill::WorkOutBill;

pub fn questions(bill: WorkOutBill) -> Result<Vec<Question>, String> {
    if bill.people == 1 {
        return Ok(vec![how_much("Total", &TOTAL, vec![bill.total()?])]);
    }
    // When the cents do not divide, some people pay one more than the others.
    let share = bill.share()?;
    let [down, up] = [RoundingStrategy::ToZero, RoundingStrategy::AwayFromZero]
        .map(|way| Amount(share.round_dp_with_strategy(2, way)));
    Ok(vec![how_much("Each person pays", &SHARE, vec![Amount::rounded_to_cents(share), down, up])])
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
