//! Holds a reply against a right answer that is a name or a label.
//!
//! To be mentioned is not enough: the reply has to put it forward, and nothing against it.

use super::pattern;
use super::prose::{
    Prose, clauses, is_filler, is_guarded, is_negated, last_correction, listed_in, words,
};
use crate::form::first_json_object;

type Words = [String];

/// `None` if the reply is not plain either way.
pub fn names(right: &str, prompt: &str, reply: &str) -> Option<bool> {
    let (right, whole) = (words(right), Prose::of(reply));
    let (options, asked) = (options_beside(&right, prompt), words(prompt));
    let fields = first_json_object(reply).ok().into_iter().flatten();
    let fields = Vec::from_iter(fields.filter_map(|(_, value)| value.as_str().map(words)));
    if words(&whole.text) == right
        || fields.contains(&right) && !options.iter().any(|it| fields.contains(it))
    {
        return Some(true);
    }
    let from = last_correction(&whole.text).unwrap_or(0);
    let prose = Prose::of(&without_the_options(&whole.text[from..], &right, &options));
    let prose = Prose::of(&with_lists_on_one_line(&prose.text));
    let sentences = Vec::from_iter(prose.sentences().into_iter().map(|range| &prose.text[range]));
    let bold = Vec::from_iter(whole.bold_parts().map(words));
    let stances = |option: &Words| -> Vec<Stance> {
        let is_it =
            |part: &Vec<String>| find(option, part).is_some() && part.len() <= option.len() + 1;
        let is_a_heading = |part: &Vec<String>| {
            part.iter().all(|word| is_filler(word) || asked.contains(word))
                && !options.contains(part)
        };
        let is_bold =
            bold.iter().any(is_it) && bold.iter().all(|part| is_it(part) || is_a_heading(part));
        sentences
            .iter()
            .flat_map(|sentence| stances_on(option, is_bold, sentence, &asked))
            .collect()
    };
    let (own, rivals) = (stances(&right), options.iter().flat_map(|option| stances(option)));
    let mut rivals: Vec<Stance> = rivals.filter(|stance| *stance < Stance::Doubted).collect();
    if options.is_empty() {
        let clauses = sentences.iter().flat_map(|sentence| clauses(sentence).take(1));
        rivals.extend(clauses.filter_map(|clause| other_answer_in(clause, &right, &asked, &bold)));
    }
    let (best, best_rival) = (own.iter().min(), rivals.iter().min());

    if own.iter().all(|stance| *stance == Stance::Denied) {
        let is_open = !options.is_empty() || may_be_worded_otherwise(&right, &words(reply));
        let has_a_rival = !options.is_empty() && best_rival.is_some_and(|it| *it <= Stance::Stated);
        return (has_a_rival || !own.is_empty() || !is_open || reply.trim().is_empty())
            .then_some(false);
    }
    let turns = pattern!(r"\b(?:actually|in fact|really|however)\b|[.!?]\s+(?:no[,.]|but\b)");
    let after_the_turn = turns.find(&prose.text).map(|turn| &prose.text[turn.start()..]);
    if best_rival == Some(&Stance::Answered) && best >= Some(&Stance::Mentioned) {
        return after_the_turn.is_none().then_some(false);
    }
    let hedge = pattern!(r"\beither\b.*\bor\b|\bor (?:possibly|maybe|perhaps)\b");
    if own == [Stance::Mentioned]
        && sentences.iter().any(|it| hedge.is_match(it) && find(&right, &words(it)).is_some())
    {
        return Some(false);
    }
    let is_put_forward = match best? {
        Stance::Answered => rivals
            .iter()
            .all(|it| *it > Stance::Stated || options.is_empty() && *it > Stance::Answered),
        Stance::Stated => {
            let own_sentence = sentences.iter().find(|it| find(&right, &words(it)).is_some())?;
            rivals.is_empty()
                && (!options.is_empty()
                    || !has_other_names(clauses(own_sentence).next()?, &right, &asked))
        }
        _ => false,
    };
    let is_turned = after_the_turn.is_some_and(|rest| {
        find(&right, &words(rest)).is_none()
            && (options.is_empty() || is_negated(rest) || !rivals.is_empty())
    });
    (is_put_forward && own.iter().all(|it| *it < Stance::Doubted) && !is_turned).then_some(true)
}

/// As "The capital is Sydney", which has no words but the question's and those of another answer.
fn other_answer_in(
    clause: &str,
    right: &Words,
    asked: &Words,
    bold: &[Vec<String>],
) -> Option<Stance> {
    let parts =
        pattern!(r"^(.*)(?:\bis|\bwas|'s|\bby|\bfor) (?:the |actually )?(\S+(?: \S+){0,2}?)\W*$")
            .captures(clause)?;
    let (lead, answer) = (words(&parts[1]), words(&parts[2]));
    let adds_nothing = |word: &String| is_filler(word) || asked.contains(word);
    let is_another =
        !answer.iter().all(adds_nothing) && !may_be_worded_otherwise(right, &words(clause));
    let is_a_name = parts[2].starts_with(char::is_uppercase) || bold.contains(&answer);
    let repeats_the_question = lead.iter().any(|word| !is_filler(word));
    (is_another
        && (lead.iter().all(adds_nothing) || bold.contains(&answer))
        && !is_negated(clause)
        && find(right, &words(clause)).is_none())
    .then_some(if is_a_name && repeats_the_question { Stance::Answered } else { Stance::Stated })
}

/// What a clause makes of an option, from the most in favour to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stance {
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

fn stances_on(option: &Words, is_bold: bool, sentence: &str, asked: &Words) -> Vec<Stance> {
    let stance = |clause: &str| {
        let said = words(clause);
        let at = find(option, &said)?;
        let (before, after) = (&said[..at], &said[at + option.len()..]);
        let (lead, rest) = (before.join(" "), [before, after].concat().join(" "));
        let adds_nothing = |word: &String| is_filler(word) || asked.contains(word);
        let is_named =
            pattern!(r"\b(?:is|s|are|was|as|under|to|be|by|stands for|means)(?: \w+){0,2}$")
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
                && !is_in_a_list(clause, sentence) =>
            {
                Stance::Answered
            }
            () if is_named || !clause.is_ascii() && said.len() < option.len() + 8 => Stance::Stated,
            () => Stance::Mentioned,
        })
    };
    clauses(sentence).filter_map(stance).collect()
}

/// Alone on its line, an item of a list would pass for the answer.
fn with_lists_on_one_line(text: &str) -> String {
    let list = pattern!(r"(?m)(?:^\s*(?:[-*•]|\d+[.)]) .*\n?){2,}");
    let items = |list: &regex::Captures| {
        let items = Vec::from_iter(listed_in(&list[0]).map(|item| item.trim_end_matches('.')));
        format!("{}.\n", items.join(" or "))
    };
    list.replace_all(text, items).into()
}

/// As in "Sydney, Canberra, Perth".
fn is_in_a_list(clause: &str, sentence: &str) -> bool {
    let is_short = |clause: &str| words(clause).len() <= 2;
    is_short(clause) && clauses(sentence).filter(|clause| is_short(clause)).count() > 2
}

/// The others that the prompt offers, as in "billing, shipping or technical".
fn options_beside(right: &Words, prompt: &str) -> Vec<Vec<String>> {
    let list = pattern!(
        r#"["'`]?[\w-]+["'`]?(?:(?:, *(?:or |and )?| or | ?[/|] ?)["'`]?(?:not )?[\w-]+["'`]?)+(?: and [\w-]+)?"#
    );
    let options_in = |list: regex::Match| -> Vec<Vec<String>> {
        let options = pattern!(r"[,/|]|\b(?:or|and)\b").split(list.as_str()).map(words);
        options.filter(|option| !option.is_empty()).collect()
    };
    let mut lists = list.find_iter(prompt).map(options_in);
    let mut options = lists.find(|list| list.iter().any(|it| it == right)).unwrap_or_default();
    options.retain(|option| option != right);
    options
}

/// To repeat the choice, as in "positive or negative", is to choose neither.
fn without_the_options(text: &str, right: &Words, options: &[Vec<String>]) -> String {
    let any = options.iter().map(Vec::as_slice).chain([right]);
    let any = Vec::from_iter(any.map(|option| regex::escape(&option.join(" ")))).join("|");
    let all =
        format!(r"(?i)\b(?:{any})(?:(?:,? (?:or|and) |, | ?/ ?)(?:{any})\b){{{}}}", options.len());
    match regex::Regex::new(&all) {
        Ok(all) if !options.is_empty() => all.replace_all(text, "these").into(),
        _ => text.into(),
    }
}

/// Words with a capital that neither the question nor the right answer has.
fn has_other_names(text: &str, right: &Words, asked: &Words) -> bool {
    let names = pattern!(r"(?-i)\b\p{Lu}\p{L}+").find_iter(text).flat_map(|it| words(it.as_str()));
    names
        .into_iter()
        .any(|name| !is_filler(&name) && !right.contains(&name) && !asked.contains(&name))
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

pub fn find(phrase: &Words, said: &Words) -> Option<usize> {
    said.windows(phrase.len().max(1)).position(|window| window == phrase)
}
