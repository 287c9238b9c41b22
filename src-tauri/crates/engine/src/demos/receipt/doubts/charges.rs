//! The slips in a discount, a tax or a tip that the user's own words settle.

use itertools::Itertools;
use rust_decimal::Decimal;
use serde_json::json;

use crate::demos::figures::Figures;
use crate::demos::receipt::form::{Charge, Receipt};
use crate::judge::mentions::{Mention, numbers};
use crate::keeper::Doubt;
use crate::text::money::Amount;
use crate::text::pattern;

impl Receipt {
    /// A charge of 15, or of 0.15, where the user has only written 15%.
    pub(super) fn lost_percent_sign(&self, words: &str) -> Option<Doubt> {
        let is_percent =
            |it: &Mention| pattern!(r"^ ?(?:%|per ?cent)").is_match(&words[it.span.end..]);
        let (percentages, sums): (Vec<_>, Vec<_>) =
            numbers(words).into_iter().partition(is_percent);
        self.charges().into_iter().find_map(|(argument, charge)| {
            let figure = Some(charge.figure())
                .filter(|it| matches!(charge, Charge::Sum(_)) && !it.is_zero())?;
            let meant = percentages
                .iter()
                .map(|it| it.value)
                .find(|it| *it == figure || *it == figure * Decimal::ONE_HUNDRED)?;
            // A dish may happen to cost as much.
            let prices = self.items.iter().filter(|item| item.price.0 == figure).count();
            let is_no_sum = sums.iter().filter(|it| it.value.abs() == figure).count() <= prices;
            let why = format!("The user has given the {argument} in percent.");
            is_no_sum.then(|| Doubt::Correct { argument, value: format!("{meant}%").into(), why })
        })
    }

    /// A charge that the model has worked out itself or has left out, where the user has written "tip 10%".
    pub(super) fn labelled_charge(&self, words: &str) -> Option<Doubt> {
        let has_exceptions = pattern!(
            r"\b(?:if|unless|incl\w*|already|suggest\w*|ignore|skip|instead|forget|remove|waived?)\b"
        );
        let labelled = pattern!(
            r"\b(?<before>discount|tax|tip|service(?: charge)?|gratuity)(?: is| of| was|:)? +(?<first>[\d.]+%|[$€£]?\d+(?:\.\d\d)?\b)",
            r"|(?<second>[\d.]+%|[$€£][\d.]+) (?:sales )?(?<after>discount|tax|tip|service|gratuity)\b",
        );
        let (said, labelled) = (Figures::of(words), labelled.captures_iter(words).collect_vec());
        let correction = |(argument, charge): (&'static str, &Charge)| {
            let figures = labelled.iter().filter_map(|found| {
                let label = found.name("before").or(found.name("after"))?.as_str();
                let figure = found.name("first").or(found.name("second"))?.as_str();
                let is_tip = !pattern!("discount|tax").is_match(label);
                (label.eq_ignore_ascii_case(argument) || is_tip && argument == "tip")
                    .then_some(figure)
            });
            let figure = figures.exactly_one().ok()?;
            let number = numbers(figure).first()?.value;
            // A discount that is left out may be for one dish, and a tax may be part of the prices.
            let is_left_out = charge.figure().is_zero()
                && !number.is_zero()
                && self.items.iter().all(|item| item.price.0 != number)
                && (argument == "tip"
                    || argument == "tax" && !self.is_printed_without_charges(words));
            let value = if figure.ends_with('%') { json!(figure) } else { json!(Amount(number)) };
            let why = format!("The user has given the {argument} as {figure}.");
            (is_left_out || figure.ends_with('%') && !said.has(charge.figure()))
                .then_some(Doubt::Correct { argument, value, why })
        };
        self.charges().into_iter().find_map(correction).filter(|_| !has_exceptions.is_match(words))
    }
}
