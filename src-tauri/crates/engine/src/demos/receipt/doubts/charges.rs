//! The slips in a discount, a tax or a tip that the user's own words settle.

use itertools::Itertools;
use regex::Regex;
use rust_decimal::Decimal;
use serde_json::json;

use super::printed::{charge_called, is_overruled, mentions_of};
use crate::demos::figures::Figures;
use crate::demos::receipt::form::{Charge, Receipt, Rule};
use crate::demos::receipt::note::sentences_and_lines;
use crate::judge::mentions::{Mention, in_figures, numbers};
use crate::judge::prose::is_negated;
use crate::keeper::Doubt;
use crate::text::money::Amount;
use crate::text::pattern;

impl Receipt {
    /// A charge of 15, or of 0.15, where the user has only written 15%.
    pub(super) fn lost_percent_sign(&self, words: &str) -> Option<Doubt> {
        let (percentages, _) = percentages_and_sums(words);
        self.charges().into_iter().find_map(|(argument, charge)| {
            let figure = Some(charge.figure())
                .filter(|it| matches!(charge, Charge::Sum(_)) && !it.is_zero())?;
            let meant = percentages
                .iter()
                .map(|it| it.value)
                .find(|it| *it == figure || *it == figure * Decimal::ONE_HUNDRED)?;
            let is_no_sum = !self.is_more_than_a_price(figure, words);
            let why = format!("The user has given the {argument} in percent.");
            is_no_sum.then(|| Doubt::Correct { argument, value: format!("{meant}%").into(), why })
        })
    }

    /// A charge of 10%, where the user has only written 10. `earlier` is the table that this is to change.
    pub(super) fn gained_percent_sign(&self, earlier: Option<&Self>, words: &str) -> Option<Doubt> {
        let has_a_currency = |it: &Mention| pattern!(r"[^\d.,-]").is_match(&words[it.span.clone()]);
        let (percentages, sums) = percentages_and_sums(words);
        let is_in_words =
            percentages.is_empty() && pattern!(r"%|cent|pct|tenth|fifth").is_match(words);
        self.charges().into_iter().enumerate().find_map(|(place, (argument, charge))| {
            let figure = Some(charge.figure()).filter(|_| matches!(charge, Charge::Percent(_)))?;
            let before = earlier.map(|it| it.charges()[place].1);
            // After a tip of 15%, "make it 20" is a percentage too.
            let was_in_percent = matches!(before, Some(Charge::Percent(_)));
            let mentions = sums.iter().filter(|it| it.value.abs() == figure);
            let amounts = mentions.filter(|it| !was_in_percent || has_a_currency(it)).count();
            let prices = self.items.iter().filter(|item| item.price.0 == figure).count();
            let is_an_amount = amounts > if earlier.is_some() { 0 } else { prices }
                && percentages.iter().all(|it| it.value.abs() != figure);
            let why = format!("The user has given the {argument} as an amount.");
            (is_an_amount && !is_in_words && before != Some(charge)).then(|| Doubt::Correct {
                argument,
                value: json!(Amount(figure)),
                why,
            })
        })
    }

    /// A rule for the tip that the user has spelt out, and the copy lacks.
    pub(super) fn lost_rule(&self, words: &str) -> Option<Doubt> {
        let rules = [
            (
                Rule::TipSplitEvenly,
                pattern!(
                    r"\b(?:(?:split|share|divide) the tip|tip,? (?:is |to be )?(?:split|shared)) (?:evenly|equally)"
                ),
            ),
            (
                Rule::TipAfterTax,
                pattern!(
                    r"\btip\w* (?:is )?(?:\d+% )?(?:after[ -]tax|on the (?:post|after)[ -]tax)"
                ),
            ),
        ];
        let sentences = sentences_and_lines(words).filter(|it| !is_negated(it)).collect_vec();
        let is_asked_for = |words: &Regex| sentences.iter().any(|it| words.is_match(it));
        let (rule, _) = rules
            .into_iter()
            .find(|(rule, words)| is_asked_for(words) && !self.rules.contains(rule))?;
        let value = json!([self.rules.as_slice(), &[rule]].concat());
        Some(Doubt::Correct {
            argument: "rules",
            value,
            why: "The user has given a rule for the tip.".into(),
        })
    }

    /// A sum that the user has not given, while a percentage that stands by itself is in no charge.
    pub(super) fn worked_out_percentage(&self, words: &str) -> Option<Doubt> {
        let by_itself = pattern!(r"^(?:\w+ )?([\d.]+%)(?: \w+| for the \w+)$");
        let percentages = sentences_and_lines(words).filter_map(|it| by_itself.captures(it));
        let [percentage] = percentages.exactly_one().ok()?.extract().1;
        let (said, figure) = (Figures::of(words), numbers(percentage).first()?.value);
        let unsaid = self.charges().into_iter().filter(|(_, charge)| !said.has(charge.figure()));
        let (argument, _) = unsaid.exactly_one().ok()?;
        let why = format!("The user has given the {argument} in percent.");
        let is_unused = self.charges().iter().all(|(_, charge)| charge.figure() != figure);
        is_unused.then(|| Doubt::Correct { argument, value: percentage.into(), why })
    }

    /// A charge that the model has worked out itself or has left out, where the user has written "tip 10%".
    pub(super) fn labelled_charge(&self, words: &str) -> Option<Doubt> {
        let words = &*pattern!(r" ?per ?cent\b").replace_all(&in_figures(words), "%").into_owned();
        let words = &*pattern!(r"\b(?:tax|vat) (?:is |was )?included\b").replace(words, "");
        let has_exceptions = pattern!(
            r"\b(?:if|unless|incl\w*|already|suggest\w*|ignore|skip|instead|forget|remove|waived?)\b"
        );
        let labelled = pattern!(
            r"\b(?<before>discount|tax|vat|[ghps]st|tip|service(?: charge)?|gratuity)(?:ped|ping| is| of| was| came to|:)? +(?<first>[\d.]+%|[$€£]?\d+(?:\.\d\d)?\b)",
            r"|(?<second>[\d.]+%|[$€£][\d.]+|[\d.]+ (?:euro|dollar|pound|buck)s?) (?:sales )?(?<after>discount|tax|vat|[ghps]st|tip|service|gratuity)\b",
            r"|\b(?<verb>leave|leaving|left) (?<third>[\d.]+%)",
        );
        let (said, labelled) = (Figures::of(words), labelled.captures_iter(words).collect_vec());
        let correction = |(argument, charge): (&'static str, &Charge)| {
            let figures = labelled.iter().filter_map(|found| {
                let label =
                    found.name("before").or(found.name("after")).or(found.name("verb"))?.as_str();
                let figure =
                    found.name("first").or(found.name("second")).or(found.name("third"))?.as_str();
                (charge_called(label).unwrap_or("tip") == argument).then_some(figure)
            });
            let figure = figures.exactly_one().ok()?;
            let (number, is_percent) = (numbers(figure).first()?.value, figure.ends_with('%'));
            // Whoever speaks of a charge a second time may be refusing it.
            let is_said_once = mentions_of(argument, words) <= 1
                && (!is_percent || words.matches(figure).count() == 1);
            // A discount that is left out may be for one dish, and a tax may be part of the prices.
            let is_left_out = charge.figure().is_zero()
                && !number.is_zero()
                && is_said_once
                && (is_percent || self.is_more_than_a_price(number, words))
                && (argument == "tip"
                    || argument == "tax" && !self.is_printed_without_charges(words));
            let value = if is_percent { json!(figure) } else { json!(Amount(number)) };
            let why = format!("The user has given the {argument} as {figure}.");
            let has_lost_its_sign = is_said_once && *charge == Charge::Sum(Amount(number));
            (is_left_out || is_percent && (has_lost_its_sign || !said.has(charge.figure())))
                .then_some(Doubt::Correct { argument, value, why })
        };
        let stands = !has_exceptions.is_match(words) && !is_overruled(words);
        self.charges().into_iter().find_map(correction).filter(|_| stands)
    }

    /// Whether the user has written a sum more often than it is a dish's price.
    fn is_more_than_a_price(&self, sum: Decimal, words: &str) -> bool {
        let mentions =
            percentages_and_sums(words).1.iter().filter(|it| it.value.abs() == sum).count();
        mentions > self.items.iter().filter(|item| item.price.0 == sum).count()
    }
}

fn percentages_and_sums(words: &str) -> (Vec<Mention>, Vec<Mention>) {
    let is_percent = |it: &Mention| pattern!(r"^ ?(?:%|per ?cent)").is_match(&words[it.span.end..]);
    numbers(words).into_iter().partition(is_percent)
}
