//! The right answer to a restaurant bill.

use std::sync::LazyLock;

use rust_decimal::RoundingStrategy;

use super::program::WorkOutBill;
use crate::judge::claims::Cues;
use crate::judge::{Question, how_much};
use crate::text::money::Amount;
use crate::text::pattern;

pub fn questions(bill: WorkOutBill) -> Result<Vec<Question>, String> {
    let on_the_way = bill.working()?;
    if bill.people == 1 {
        return Ok(vec![how_much("Total", &TOTAL, vec![bill.total()?], on_the_way)]);
    }
    // When the cents do not divide, some people pay one more than the others.
    let share = bill.share()?;
    let [down, up] = [RoundingStrategy::ToZero, RoundingStrategy::AwayFromZero]
        .map(|way| Amount(share.round_dp_with_strategy(2, way)));
    let accepted = vec![Amount::rounded_to_cents(share), down, up];
    Ok(vec![how_much("Each person pays", &SHARE, accepted, on_the_way)])
}

/// "With the tip" leads up to a sum that includes it, so it is matched first and by no group.
/// "With a tip of" leads up to the tip.
macro_rules! tip_cues {
    () => {
        concat!(
            r"(?:with|including|after|plus|add(?:ing|ed)?) (?:the |an? |your )?(?:[0-9.]+% )?tip(?:$|[^ ]| (?:[^o]|o[^f]|$))",
            r"|tip (?:is )?(?:already )?included|(?<other>(?:tip|gratuity)(?: amount)?(?: per person| for each| each| share)?",
            r"\s*(?:\([^)]*\)\s*)?(?:is|was|of|[:=]|(?:comes|amounts|works out) to|would be|$)",
            r"|subtotal|original|includes|of which|one person|remainder)",
        )
    };
}

static SHARE: LazyLock<Cues> = LazyLock::new(|| {
    Cues {
    before: pattern!(
        r"\b(?:",
        tip_cues!(),
        r"|(?<asked>each\b|per[ -](?:person|head|diner|guest)|every(?:one|body| person)|share",
        r"|(?:split|divided) (?:\w+ ){0,2}(?:between|among|ways))",
        r"|(?<faint>total|bill|altogether|overall|tip))",
    )
    .clone(),
    after: pattern!(
        r"^\s*(?:tip included",
        r"|(?<other>(?:each |per person )?(?:(?:in |as |of |for )?(?:the |a )?tip|(?:before|without)(?: the| a)?(?: tip)?)|extra|more|left)",
        r"|(?<asked>(?:total |for |from )?(?:each|apiece|(?:per|a|/) ?(?:person|head|diner|guest)))",
        r"|(?<faint>(?:total )?bill|(?:in )?total|in all|overall|altogether|between|among))\b",
    )
    .clone(),
}
});

static TOTAL: LazyLock<Cues> = LazyLock::new(|| {
    Cues {
    before: pattern!(
        r"\b(?:",
        tip_cues!(),
        r"|(?<asked>total|altogether|overall|in all|final|pay|owe)|(?<faint>bill (?:was|of|amount)))",
    )
    .clone(),
    after: pattern!(
        r"^\s*(?:(?<asked>(?:in )?total|in all|altogether|overall|(?:with|including) (?:the )?tip|tip included)",
        r"|(?<other>(?:in |as |of |for )?(?:the |a )?tip|(?:before|without)(?: the| a)?(?: tip)?|bill))\b",
    )
    .clone(),
}
});
