//! A number that is not found may still be there: in words, in another unit or in another language.

use rust_decimal::Decimal;

use super::claims::{Claim, Part};
use super::mentions;
use super::prose::is_negated;
use super::quantity::Quantity;
use crate::text::pattern;

impl Quantity<'_> {
    pub fn may_be_spelled_otherwise(&self, text: &str, prompt: &str, claims: &[Claim]) -> bool {
        let vague = pattern!(
            r"\b(?:hundred|thousand|dozens?|half|(?:quarter|third|fifth|eighth|tenth)s?|couple|single)\b|[½¼¾]"
        );
        let english = pattern!(r"\b(?:the|is|are|how|what|and|of|you|it)\b");
        let is_foreign = !prompt.is_empty() && !english.is_match(prompt) && !text.trim().is_empty();
        vague.is_match(text) && !vague.is_match(prompt)
            || self.right.is_zero() && is_negated(text)
            || claims.is_empty() && (is_foreign || self.stands_bare_in(text, prompt))
            || !claims.iter().any(|it| it.is_labelled) && self.has_its_digits_in(text)
            || self.is_in_another_unit(text, claims)
    }

    /// Without the unit that it was looked for with.
    fn stands_bare_in(&self, text: &str, prompt: &str) -> bool {
        let numbers = mentions::numbers(text).into_iter();
        numbers
            .filter(|it| !prompt.contains(&text[it.span.clone()]))
            .any(|it| (self.is_right)(it.value))
    }

    /// With other signs between them, as in "11:10".
    fn has_its_digits_in(&self, text: &str) -> bool {
        let digits = |text: &str| {
            text.replace(|sign: char| !sign.is_ascii_digit(), "").trim_end_matches('0').to_owned()
        };
        let right = digits(&(self.show)(self.right));
        pattern!(r"[0-9]+(?:[ :·][0-9]+)+").find_iter(text).any(|run| digits(run.as_str()) == right)
    }

    /// In cents, percent or hours, or with a word for its minus sign.
    fn is_in_another_unit(&self, text: &str, claims: &[Claim]) -> bool {
        let loss =
            pattern!(r"\b(?:below|minus|los[st]|owe|short|decrease|drop|f[ae]ll|down|less|debt)");
        let said = claims.iter().filter(|it| !matches!(it.part, Part::Working | Part::Aside));
        let said = Vec::from_iter(said.map(|it| it.value));
        let minutes = Vec::from_iter(mentions::durations(text).iter().map(|it| it.value));
        let minutes = minutes.into_iter().filter(|it| !said.contains(it));
        let scaled = |value: Decimal| {
            [60, 100, 1000].map(Decimal::from).map(|by| [value * by, value / by]).concat()
        };
        said.iter().flat_map(|it| scaled(*it)).any(self.is_right)
            || minutes.flat_map(|it| [it, it / Decimal::from(60)]).any(self.is_right)
            || loss.is_match(text) && said.iter().any(|it| (self.is_right)(-*it))
    }
}
