//! Holds a reply against a right answer that is a list. It is right if its items stand together, with no others.

use super::prose::{Prose, find, is_guarded, is_negated, last_correction, listed_in, words};
use super::stance::may_be_worded_otherwise;
use crate::text::pattern;

struct Items(Vec<Vec<String>>);

/// `None` if the reply is not plain either way.
pub fn lists(items: &[String], reply: &str) -> Option<bool> {
    let (prose, items) = (Prose::of(reply), Items(items.iter().map(|item| words(item)).collect()));
    let said = words(&prose.text);
    let missing = Vec::from_iter(items.0.iter().filter(|item| find(item, &said).is_none()));
    if !missing.is_empty() {
        return missing.iter().any(|item| !may_be_worded_otherwise(item, &said)).then_some(false);
    } else if last_correction(&prose.text).is_some() {
        return None;
    }
    let length = said.iter().filter(|word| !["and", "json"].contains(&word.as_str())).count();
    if length == items.0.concat().len() {
        return Some(true);
    }
    let first = prose.sentences().first().map_or("", |range| &prose.text[range.clone()]);
    let opening = pattern!(r"\([^)]*\)").replace_all(first, "");
    let entries = pattern!(r"[,&\n]|\band\b").split(&opening).filter(|it| !words(it).is_empty());
    let (entries, mut bullets) = (Vec::from_iter(entries), Vec::from_iter(listed_in(&prose.text)));
    if !bullets.iter().all(|line| is_plain(line)) {
        bullets.clear();
    }
    // Only the first entry has words that lead up to the list.
    let is_one_run = entries.iter().skip(1).all(|it| items.place_in(it).is_some_and(|at| at < 3));
    let bold = Vec::from_iter(prose.bold_parts().filter(|part| first.contains(part)));
    let is_in_bold = items.are_all_of(&bold) && !is_negated(first) && !first.contains(" but ");
    if is_in_bold
        || is_plain(&opening)
            && (is_one_run && items.are_all_of(&entries) || items.are_all_of(&bullets))
    {
        return Some(true);
    }
    let run = if opening.trim() == prose.text.trim()
        && entries.iter().skip(1).all(|it| words(it).len() == 1)
    {
        entries
    } else {
        let run = pattern!(r"(?:\w+, )*\w+,? and (?:the )?\w+").find(&opening);
        pattern!(r",? and |, ").split(run.map_or("", |run| run.as_str())).collect()
    };
    let run = Vec::from_iter(run.into_iter().skip_while(|entry| items.place_in(entry).is_none()));
    let can_read_the_run = items.0.iter().all(|item| item.len() == 1) && !is_negated(&opening);
    let is_one_list = bullets.len() <= items.0.len() + 1;
    (can_read_the_run && items.have_a_stranger_in(&run)
        || is_one_list && items.have_a_stranger_in(&bullets))
    .then_some(false)
}

impl Items {
    fn place_in(&self, entry: &str) -> Option<usize> {
        self.0.iter().filter_map(|item| find(item, &words(entry))).min()
    }

    fn are_all_of(&self, entries: &[&str]) -> bool {
        let is_listed =
            |item: &Vec<String>| entries.iter().any(|it| find(item, &words(it)).is_some());
        entries.len() == self.0.len() && self.0.iter().all(is_listed)
    }

    /// As the yellow in "red, yellow and blue".
    fn have_a_stranger_in(&self, entries: &[&str]) -> bool {
        let (own, others): (Vec<&str>, Vec<&str>) =
            entries.iter().partition(|it| self.place_in(it).is_some());
        entries.len() >= self.0.len().max(3)
            && !own.is_empty()
            && others.iter().any(|it| words(it).len() <= 2)
    }
}

fn is_plain(text: &str) -> bool {
    !is_negated(text) && !is_guarded(text)
}
