//! Holds who had a dish against the plain sentences under a pasted receipt.

use itertools::Itertools;
use serde_json::json;

use super::queries::sentences_and_lines;
use crate::demos::figures::is_english;
use crate::demos::receipt::form::{Receipt, is_everyone, is_same_person};
use crate::demos::receipt::lines::stems;
use crate::judge::prose::words;
use crate::keeper::Doubt;
use crate::text::pattern;

/// A line, with its eaters if the sentence that names it is plain.
type Mention<'a> = (usize, Option<Vec<&'a str>>);

impl Receipt {
    /// For a dish that has lost an eater, and that is named once, as in "Mia and Joe had the lasagne, Sam the risotto".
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
        let dishes = self.items.iter().map(|item| stems(&item.dish)).collect_vec();
        let mentions = sentences.flat_map(|it| self.mentions_in(it, &dishes)).into_group_map();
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
            // Others may have had it too, in words such as "and I had one".
            let copied = copied.collect_vec();
            let is_copied = |name: &&str| copied.iter().any(|it| is_same_person(it, name));
            (!names.iter().all(is_copied)).then_some((line, names))
        })?;
        let mut value = json!(self.items);
        value[line]["who"] = json!(names);
        let why = format!("The user has said who had the {}.", self.items[line].dish);
        is_english(said).then_some(Doubt::Correct { argument: "items", value, why })
    }

    /// A dish belongs to the names before it. `dishes` has the words for each line.
    fn mentions_in(&self, sentence: &str, dishes: &[Vec<String>]) -> Vec<Mention<'_>> {
        let is_tricky = pattern!(
            r"\b(?:we|us|they|he|she|every\w+|all|others?|both|with|but|not?|half|for|between|among|by|from|instead|table|and then|it|[0-9]+)\b|n['’]t|['’]s\b"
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
                let stem = word.trim_end_matches('s').to_owned();
                let lines = dishes.iter().positions(|it| it.contains(&stem)).collect_vec();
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
