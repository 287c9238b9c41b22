//! The slips in a copied receipt that the user's own words settle.

use itertools::Itertools;
use rust_decimal::Decimal;
use serde_json::json;

use super::form::{Charge, Item, Receipt, Rule, is_everyone, is_same_person};
use crate::demos::figures::{Figures, is_english};
use crate::judge::mentions::{Mention, numbers};
use crate::keeper::{Doubt, Heard, read};
use crate::text::pattern;

impl Receipt {
    pub(super) fn correction(&self, heard: &Heard) -> Option<Doubt> {
        let words = heard.from_user.as_str();
        let in_english = || {
            self.unmentioned_people(heard)
                .or_else(|| self.unmentioned_rule(words))
                .filter(|_| is_english(words))
        };
        self.lost_percent_sign(words)
            .or_else(|| self.calculated_charge(words).filter(|_| heard.state.is_null()))
            .or_else(|| self.multiplied_twice(&heard.prompt))
            .or_else(in_english)
    }

    /// A charge of 15, or of 0.15, where the user has only written 15%.
    fn lost_percent_sign(&self, words: &str) -> Option<Doubt> {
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
            let (value, why) = (
                format!("{meant}%").into(),
                format!("The user has given the {argument} in percent."),
            );
            sums.iter().all(|it| it.value.abs() != figure).then_some(Doubt::Correct {
                argument,
                value,
                why,
            })
        })
    }

    /// A sum that the model has worked out itself, where the user has written "tip 10%".
    fn calculated_charge(&self, words: &str) -> Option<Doubt> {
        let labelled = pattern!(
            r"(?<before>discount|tax|tip)(?: is| of| was|:)? (?<first>[\d.]+%)|(?<second>[\d.]+%) (?<after>discount|tax|tip)"
        );
        let said = Figures::of(words);
        let (argument, _) =
            self.charges().into_iter().find(|(_, charge)| !said.has(charge.figure()))?;
        let percentages = labelled.captures_iter(words).filter_map(|found| {
            let label = found.name("before").or(found.name("after"))?.as_str();
            let percentage = found.name("first").or(found.name("second"))?.as_str();
            label.eq_ignore_ascii_case(argument).then_some(percentage)
        });
        let why = format!("The user has given the {argument} in percent.");
        Some(Doubt::Correct { argument, value: percentages.exactly_one().ok()?.into(), why })
    }

    /// The line "2 Beer 12.00" costs 12 and not 24, if the printed total says so.
    fn multiplied_twice(&self, prompt: &str) -> Option<Doubt> {
        self.mismatch_with(prompt)?;
        let items = Vec::from_iter(self.items.iter().map(|item| Item { times: 1, ..item.clone() }));
        let (value, why) =
            (json!(items), "The printed total shows that each price is for its whole line.".into());
        let adds_up = Self { items, ..self.clone() }.mismatch_with(prompt).is_none();
        adds_up.then_some(Doubt::Correct { argument: "items", value, why })
    }

    fn unmentioned_rule(&self, words: &str) -> Option<Doubt> {
        let is_mentioned = |rule: &&Rule| {
            match rule {
            Rule::TipAfterTax => pattern!(r"(?:after|post|incl\w*\.?|with|plus|top of)[ -](?:the )?tax|tax included|on the (?:\w+ )?(?:total|amount|bill)").is_match(words),
            Rule::TipSplitEvenly => pattern!(r"even|equal|same|half|ways").is_match(words),
        }
        };
        let rules = Vec::from_iter(self.rules.iter().filter(is_mentioned));
        let why = "The user has asked for no such way to work out the tip.".into();
        (rules.len() < self.rules.len()).then(|| Doubt::Correct {
            argument: "rules",
            value: json!(rules),
            why,
        })
    }

    /// A model may take a payer or a treat from a worked example. Unless the user speaks of them, they stay as they were.
    fn unmentioned_people(&self, heard: &Heard) -> Option<Doubt> {
        let (paid, treated, words) = match read::<Option<Self>>(&heard.state) {
            Some(earlier) => (earlier.paid, earlier.treated, &heard.prompt),
            None => (Vec::new(), Vec::new(), &heard.from_user),
        };
        let of_a_treat = pattern!(
            r"treat|cover|birthday|guest|gift|free|self|\bown\b|share of|\b(?:pa(?:y|ys|id|ying)|buy\w*|bought|get\w*|got|tak\w*|took|pick\w*|chip\w*|absorb\w*|put\w*)\b[^.]*",
            r"(?:\bfor|'s|’s|\b(?:his|her|my|their|towards?))\b|(?:\b(?:is|are|was|goes)|'s|’s) on |(?:n't|n’t|\bnot|\bno) \w* ?pay|nothing|at most|more than",
        );
        let of_paying = pattern!(
            r"\bpa(?:y|id)|card|cash|\b(?:put|gave|got|pick|settl|cover\w* (?:the|it)|front|foot|took|hand|charg|chip|owe)"
        );
        // A name that is corrected, or a person who leaves, changes these too.
        let is_here = |name: &String| {
            is_everyone(name) || self.people.iter().any(|it| is_same_person(it, name))
        };
        let mut names = paid
            .iter()
            .map(|it| &it.who)
            .chain(treated.iter().flat_map(|it| it.by.iter().chain([&it.who])));
        let (argument, value, why) = match () {
            () if !names.all(is_here) => return None,
            () if self.treated != treated && !of_a_treat.is_match(words) => {
                ("treated", json!(treated), "The user has said nothing of a treat.")
            }
            () if self.paid != paid && !of_paying.is_match(words) => {
                ("paid", json!(paid), "The user has said nothing of who paid.")
            }
            () => return None,
        };
        Some(Doubt::Correct { argument, value, why: why.into() })
    }
}
