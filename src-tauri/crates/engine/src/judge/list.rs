//! Holds a reply against a right answer that is a list. It is right if its items stand together, with no others.

use super::choice::{find, may_be_worded_otherwise};
use super::pattern;
use super::prose::{Prose, is_guarded, is_negated, last_correction, listed_in, words};

/// `None` if the reply is not plain either way.
pub fn lists(items: &[String], reply: &str) -> Option<bool> {
    let (prose, items) = (Prose::of(reply), Vec::from_iter(items.iter().map(|item| words(item))));
    let said = words(&prose.text);
    let missing: Vec<_> = items.iter().filter(|item| find(item, &said).is_none()).collect();
    if !missing.is_empty() {
        return missing.iter().any(|item| !may_be_worded_otherwise(item, &said)).then_some(false);
    }
    let first = prose.sentences().first().map_or("", |range| &prose.text[range.clone()]);
    let opening = pattern!(r"\([^)]*\)").replace_all(first, "");
    let is_plain = |text: &str| !is_negated(text) && !is_guarded(text);
    let has_an_item = |entry: &str| items.iter().any(|item| find(item, &words(entry)).is_some());
    let is_whole = |entries: &[&str]| {
        let is_listed =
            |item: &Vec<String>| entries.iter().any(|it| find(item, &words(it)).is_some());
        entries.len() == items.len() && items.iter().all(is_listed)
    };
    let lines = Vec::from_iter(listed_in(&prose.text));
    let entries = pattern!(r"[,&\n]|\band\b").split(&opening).filter(|it| !words(it).is_empty());
    let entries =
        Vec::from_iter(entries.skip_while(|entry| !has_an_item(entry) && words(entry).len() > 3));
    if last_correction(&prose.text).is_some() {
        return None;
    }
    if is_plain(&opening)
        && (is_whole(&entries) || lines.iter().all(|it| is_plain(it)) && is_whole(&lines))
    {
        return Some(true);
    }
    // In "red, yellow and blue", the stranger is tied to an item by the list's own "and" or bullet.
    let run =
        pattern!(r"(?:\w+, )*\w+,? and (?:the )?\w+").find(&opening).map_or("", |run| run.as_str());
    let run = pattern!(r",? and |, ").split(run).skip_while(|entry| !has_an_item(entry));
    let is_mixed = |entries: &[&str]| {
        let is_a_stranger = |entry: &&str| !has_an_item(entry) && words(entry).len() <= 2;
        entries.len() >= items.len().max(3)
            && entries.iter().any(is_a_stranger)
            && entries.iter().any(|it| has_an_item(it))
    };
    let are_single_words = items.iter().all(|item| item.len() == 1);
    let is_one_list = lines.len() <= items.len() + 1 && lines.iter().all(|it| is_plain(it));
    (are_single_words && !is_negated(&opening) && is_mixed(&Vec::from_iter(run))
        || is_one_list && is_mixed(&lines))
    .then_some(false)
}
