//! A small model may take a payer, a treat or a rule from a worked example.

use regex::Regex;
use serde_json::{Value, json};

use crate::demos::figures::is_english;
use crate::demos::receipt::form::{Receipt, Rule};
use crate::demos::receipt::note::{Note, with_plain_paying};
use crate::keeper::Doubt;
use crate::text::pattern;

impl Receipt {
    /// Each field that has changed though the usual words for it are missing, with its earlier value.
    pub(super) fn unmentioned(
        &self,
        earlier: Option<&Self>,
        words: &str,
    ) -> impl Iterator<Item = (&'static str, Value)> {
        let of_a_treat = pattern!(
            r"treat|cover|birthday|guest|gift|present|expense|\bspot|shout|free|self|\bown\b|share of|(?:'s|’s|\bhis|\bher|\btheir) (?:share|part)|\b(?:pa(?:y|ys|id|ying)|buy\w*|bought|get\w*|got|tak\w*|took|pick\w*|chip\w*|absorb\w*|put\w*)\b[^.]*",
            r"(?:\bfor \p{L}+|'s|’s|\b(?:his|her|my|their|towards?))\b|(?:\b(?:is|are|was|goes)|'s|’s) on |(?:n't|n’t|\bnot|\bno) \w* ?pay|nothing|at most|more than",
        );
        let of_paying = pattern!(
            r"\bpa(?:y|id)|card|cash|visa|amex|money|\btab\b|the (?:bill|check)|covered",
            r"|\b(?:put|gave|(?:got|took) (?:it|this|that|us|care|dinner|lunch)|pick\w* (?:\w+ )?up|settl|cover\w* (?:the|it)|front|foot|hand|charged|chip\w* in|owes? \w|venmo)"
        );
        let plain = with_plain_paying(words);
        let is_mentioned = |rule: &Rule| usual_words_for(*rule).is_match(words);
        let (treated, paid, rules) = earlier
            .map(|it| (it.treated.as_slice(), it.paid.as_slice(), it.rules.as_slice()))
            .unwrap_or_default();
        let has_a_new_rule = self.rules.iter().any(|it| !rules.contains(it) && !is_mentioned(it));
        [
            (self.treated != treated && !of_a_treat.is_match(&plain))
                .then(|| ("treated", json!(treated))),
            (self.paid != paid && !of_paying.is_match(words)).then(|| ("paid", json!(paid))),
            has_a_new_rule.then(|| ("rules", json!(rules))),
        ]
        .into_iter()
        .flatten()
    }

    /// People have many ways to say that they treat. So a field is put back only if all that is
    /// said of anybody is what they had.
    pub(super) fn made_up_field(
        &self,
        earlier: Option<&Self>,
        note: &Note,
        said: &str,
    ) -> Option<Doubt> {
        let (argument, value) = self.unmentioned(earlier, said).next()?;
        let why = format!("The user has said nothing for \"{argument}\".");
        let is_plain = note.is_plain()
            && is_english(said)
            && (!note.servings.is_empty() || note.payments_in(said).is_some());
        is_plain.then_some(Doubt::Correct { argument, value, why })
    }
}

fn usual_words_for(rule: Rule) -> &'static Regex {
    match rule {
        Rule::TipAfterTax => pattern!(
            r"(?:after|post|incl\w*\.?|with|plus|top of)[ -](?:the )?tax|tax included",
            r"|on the (?:\w+ )?(?:total|amount|bill)",
        ),
        Rule::TipSplitEvenly => pattern!(r"even|equal|same|half|ways"),
    }
}
