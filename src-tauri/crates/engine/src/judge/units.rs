//! In a user's own task, only its unit says what a number is about.

use regex::Regex;

use super::claims::Cues;
use super::prose::question_in;
use crate::text::pattern;

const MEASURES: &str = r"%|(?:percent|square|sq|[ckm]?m[²³2]?|(?:kilo|centi)?met(?:er|re)s?|miles?|mph|km/h|k?g|(?:kilo)?grams?|lit(?:er|re)s?|(?:second|minute|hour|day|week|month|year)s?)\b";

/// Without a `unit` of its own, it goes by what the prompt counts, as in "How many cans?".
pub fn cues_for(unit: Option<&str>, prompt: &str) -> Cues {
    let question = question_in(prompt);
    let counted =
        pattern!(r"\bhow many (?:more |whole |full )?(\w{3,}?)(?:e?s)?\b|\bin (km/h|mph)")
            .captures(question);
    let counted = counted.and_then(|words| Some(words.get(1).or(words.get(2))?.as_str()));
    let counted =
        counted.filter(|word| !["are", "were", "doe", "did", "will", "would"].contains(word));
    // In "71 of the 468 seats", the second number is the whole.
    let mut before = vec![
        r"(?<other>\b(?:of (?:the|your|her|his|their)|saving(?: you)?)\s*$)|(?<asked>\banswer(?: is|:)\s*$".to_owned(),
    ];
    // "What is the average speed?" is answered by "the average speed is".
    let subject = pattern!(
        r"\b(?:what|how \w+) (?:is|was|are) (?:the |its |his |her )?(\w+(?: \w+){0,2}?)(?: in \S+)?\?"
    );
    before.extend(
        subject.captures(question).map(|it| format!(r"\b{}\s*(?:is|was|are|[:=])\s*$", &it[1])),
    );
    let mut after = Vec::new();
    // A rate, as in "5 cans for each coat", is no total.
    if !pattern!(r"\b(?:per|each|average|speed|rate)\b|\w/\w").is_match(question) {
        after.push(
            r"(?<faint>[^.,;]{0,12}?\b(?:per|(?:for )?each|for (?:one|a single|the first))\b \w)"
                .into(),
        );
    }
    if let Some(unit) = unit.or(counted).map(|unit| regex::escape(unit.trim())) {
        before.push(format!(r"{unit}\w*(?: \w+)?\s*(?::|\bis|=)\s*$"));
        // One word may come between, as in "3 whole cans".
        after.push(format!(r"(?<asked>[\s-]*(?:\p{{L}}+ )?{unit})"));
        // A measure has several spellings, so only a count of things rules the measures out.
        let is_a_measure =
            pattern!(r"^(?:kilo|centi|milli)?(?:gram|met[er]|lit[er]|mile)").is_match(&unit);
        after.push(format!("(?<other> ?(?:{}))", if is_a_measure { "%" } else { MEASURES }));
    }
    let compiled =
        |source: String| Regex::new(&source).unwrap_or_else(|_| pattern!(r"[^\s\S]").clone());
    Cues {
        before: compiled(format!("(?i){})", before.join("|"))),
        after: compiled(format!("(?i)^(?:{})", after.join("|"))),
    }
}
