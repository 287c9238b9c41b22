//! What one clause of a reply makes of a name or a label.

use super::prose::{Words, clauses, find, is_among, is_filler, is_guarded, is_negated, words};
use crate::text::pattern;

/// What a clause makes of an option, from the most in favour to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stance {
    /// In bold, or with no words but those of the question: "The capital is Canberra."
    Answered,
    /// As what something is: "It reads like a billing error."
    Stated,
    Mentioned,
    /// Somewhere in a clause with a "no" or a "not".
    Doubted,
    /// Right after a "not".
    Denied,
}

/// `asked` holds the words of the prompt.
pub fn stances_on(option: &Words, is_bold: bool, sentence: &str, asked: &Words) -> Vec<Stance> {
    let stance = |clause: &str| {
        let said = words(clause);
        let at = find(option, &said)?;
        let (before, after) = (&said[..at], &said[at + option.len()..]);
        let (lead, rest) = (before.join(" "), [before, after].concat().join(" "));
        let adds_nothing = |word: &String| is_filler(word) || is_among(word, asked);
        let is_named =
            pattern!(r"\b(?:is|s|are|was|as|falls? under|belongs with|uses|to|be|by|stands for|means)(?: \w+){0,2}$")
                .is_match(&lead);
        Some(match () {
            () if pattern!(r"(?:\bnot|n't|\bnon|rather than|instead of)(?: an?| the)?$")
                .is_match(&lead) =>
            {
                Stance::Denied
            }
            () if is_negated(&rest) => Stance::Doubted,
            () if is_guarded(&rest) || sentence.trim_end().ends_with('?') => Stance::Mentioned,
            () if is_bold => Stance::Answered,
            () if pattern!(r"\b(?:but|though|although|while|or)\b").is_match(sentence)
                && !(sentence.starts_with(clause) && before.iter().any(|it| !is_filler(it))) =>
            {
                Stance::Mentioned
            }
            () if before.iter().chain(after).all(adds_nothing)
                && !before.iter().any(|word| word == "one")
                && !is_in_a_list(clause, sentence)
                && !is_only_the_subject(&said, option, clause, sentence) =>
            {
                Stance::Answered
            }
            () if is_named || !clause.is_ascii() && said.len() < option.len() + 8 => Stance::Stated,
            () => Stance::Mentioned,
        })
    };
    // What follows a colon gives the reasons.
    sentence.split(": ").flat_map(clauses).filter_map(stance).collect()
}

/// As "The capital is Sydney", which has no words but the question's and those of another answer.
pub fn other_answer_in(
    clause: &str,
    right: &Words,
    asked: &Words,
    bold: &[Vec<String>],
) -> Option<Stance> {
    let parts =
        pattern!(r"^(.*)(?:\bis|\bwas|'s|\bby|\bfor) (?:the |actually )?(\S+(?: \S+){0,2}?)\W*$")
            .captures(clause)?;
    let (lead, answer) = (words(&parts[1]), words(&parts[2]));
    let adds_nothing = |word: &String| is_filler(word) || is_among(word, asked);
    let is_another =
        !answer.iter().all(adds_nothing) && !may_be_worded_otherwise(right, &words(clause));
    let is_a_name = parts[2].starts_with(char::is_uppercase) || bold.contains(&answer);
    let repeats_the_question = lead.iter().any(|word| !is_filler(word));
    (is_another
        && (lead.iter().all(adds_nothing) || bold.contains(&answer))
        && !is_negated(clause)
        && find(right, &words(clause)).is_none())
    .then_some(match (is_a_name, repeats_the_question) {
        (true, true) => Stance::Answered,
        (true, false) => Stance::Stated,
        (false, _) => Stance::Mentioned,
    })
}

/// As in "Perth, its rival, lies far to the west".
fn is_only_the_subject(said: &Words, option: &Words, clause: &str, sentence: &str) -> bool {
    said.iter().all(|word| word == "the" || option.contains(word))
        && sentence.trim_start().starts_with(clause.trim_start())
        && sentence.matches(", ").count() >= 2
}

/// As in "Sydney, Canberra, Perth".
fn is_in_a_list(clause: &str, sentence: &str) -> bool {
    let is_short = |clause: &str| words(clause).len() <= 2;
    is_short(clause) && clauses(sentence).filter(|clause| is_short(clause)).count() > 2
}

/// A long answer can be put in other words, and a name can be shortened or bent.
pub fn may_be_worded_otherwise(right: &Words, said: &Words) -> bool {
    let initials: String = right.iter().filter_map(|word| word.chars().next()).collect();
    let is_alike = |word: &String, own: &String| {
        !is_filler(own)
            && (word == own || own.len() > 4 && strsim::damerau_levenshtein(word, own) <= 2)
    };
    let is_short_form =
        |word: &String| right.len() > 1 && word.starts_with(&initials) && word.len() < 5;
    !said.is_empty() && right.len() > 3
        || said
            .iter()
            .any(|word| is_short_form(word) || right.iter().any(|own| is_alike(word, own)))
}
