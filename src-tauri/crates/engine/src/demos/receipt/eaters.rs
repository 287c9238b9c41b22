//! Holds who had a dish against the plain sentences under a pasted receipt.

use itertools::Itertools;
use serde_json::json;

use super::form::{Receipt, is_everyone, is_same_person};
use super::lines::stems;
use super::queries::sentences_and_lines;
use crate::demos::figures::is_english;
use crate::judge::prose::words;
use crate::keeper::Doubt;
use crate::text::pattern;

/// A line, with its eaters if the sentence that names it is plain.
type Mention<'a> = (usize, Option<Vec<&'a str>>);

impl Receipt {
    /// Only for a dish that is named once, as in "Mia and Joe had the lasagne, Sam the risotto".
    pub(super) fn wrong_eaters(&self, said: &str) -> Option<Doubt> {
        let has_a_price = pattern!(r"\d[.,]\d\d\W*$");
        let (receipt, prose): (Vec<_>, Vec<_>) =
            said.lines().partition(|it| has_a_price.is_match(it));
        let names_people =
            |line: &&str| words(line).iter().any(|it| self.person_called(it).is_some());
        let is_about_more =
            pattern!(r"\b(?:everything|rest|else|some|too|also|bit|bite|same|apart|except)\b");
        // A name of several words could be mistaken for another.
        let has_long_names = self.names().any(|name| words(name).len() != 1);
        if has_long_names
            || receipt.len() < self.items.len()
            || receipt.iter().any(names_people)
            || is_about_more.is_match(said)
        {
            return None;
        }
        let sentences = prose.into_iter().flat_map(sentences_and_lines);
        let mentions = sentences.flat_map(|it| self.mentions_in(it)).into_group_map();
        let (line, names) = mentions.into_iter().sorted().find_map(|(line, mentions)| {
            let (names, item) =
                (mentions.into_iter().dedup().exactly_one().ok()??, &self.items[line]);
            let copied = item.eaters().flat_map(|(name, _)| {
                if is_everyone(name) {
                    self.people.iter().map(String::as_str).collect()
                } else {
                    vec![name]
                }
            });
            let copied = copied.filter_map(|name| self.person_called(name)).sorted().dedup();
            (!copied.eq(names.iter().copied().sorted())).then_some((line, names))
        })?;
        let mut value = json!(self.items);
        value[line]["who"] = json!(names);
        let why = format!("The user has said who had the {}.", self.items[line].dish);
        is_english(said).then_some(Doubt::Correct { argument: "items", value, why })
    }

    /// A dish belongs to the names before it.
    fn mentions_in(&self, sentence: &str) -> Vec<Mention<'_>> {
        let is_tricky = pattern!(
            r"\b(?:we|us|they|he|she|every\w+|all|others?|both|with|but|not?|half|for|between|among|by|from|instead|table|and then)\b|n['’]t|['’]s\b"
        );
        let (mut names, mut is_subject_over, mut mentions) = (Vec::new(), false, Vec::new());
        for word in words(sentence) {
            if let Some(name) = self.person_called(&word) {
                if std::mem::take(&mut is_subject_over) {
                    names.clear();
                }
                names.push(name);
            } else if word != "and" {
                is_subject_over = true;
                let lines = self.items.iter().positions(|it| {
                    stems(&it.dish).iter().any(|stem| word.trim_end_matches('s') == stem)
                });
                let lines = lines.collect_vec();
                let eaters =
                    (lines.len() == 1).then(|| names.iter().copied().unique().collect_vec());
                mentions.extend(lines.into_iter().map(|line| (line, eaters.clone())));
            }
        }
        let starts_with_a_dish =
            mentions.first().is_some_and(|(_, it): &Mention| it.as_ref().is_none_or(Vec::is_empty));
        if starts_with_a_dish || is_tricky.is_match(sentence) {
            mentions.iter_mut().for_each(|(_, eaters)| *eaters = None);
        }
        mentions
    }

    fn person_called(&self, word: &str) -> Option<&str> {
        self.names().find(|name| is_same_person(name, word))
    }
}
