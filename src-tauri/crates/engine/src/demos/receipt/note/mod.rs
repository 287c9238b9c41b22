//! The host's own reading of who had what. A small model copies dishes and prices well, and often
//! gives a dish to the wrong person. This reads only plain English sentences, such as "Ana and Ben
//! shared the wine", and it keeps track of what the other sentences leave open.

mod asides;
mod idioms;
mod payments;
mod phrases;
mod sentences;
mod terms;

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use regex::Regex;

pub use self::payments::with_plain_paying;
use self::terms::{Party, Term, Vocabulary, lines, parties};
use super::form::{Receipt, is_the_user};
use crate::demos::figures::is_english;
use crate::text::pattern;

#[derive(Default)]
pub struct Note {
    /// Everywhere else, a person is their place in this list.
    pub people: Vec<String>,
    pub servings: Vec<Serving>,
    /// Those of whom something is said that the host cannot read.
    pub open_people: HashSet<usize>,
    /// Those in a sentence that the host cannot read, but that names its dishes.
    pub half_open_people: HashSet<usize>,
    pub open_lines: HashSet<usize>,
    /// Those that a sentence calls by their own name, though it gives them to nobody.
    pub unserved_lines: HashSet<usize>,
    /// Those who drank nothing. The host does not know which lines are drinks.
    pub abstainers: HashSet<usize>,
    /// The highest number beside each line's name, where it is nobody's portion.
    pub quantities: HashMap<usize, usize>,
    /// Whether an aside says more of somebody than that they were there, or paid.
    has_remarks: bool,
    vocabulary: Vocabulary,
}

#[derive(Default)]
pub struct Serving {
    /// `None` for a word that is not on the bill, such as "wine" for "House Red".
    pub line: Option<usize>,
    pub people: Vec<usize>,
    /// How many each of them had, if that is said.
    pub count: Option<usize>,
    /// "Ana had wine", unlike "Ana came late".
    pub is_of_eating: bool,
    pub is_shared: bool,
    /// "We shared everything" is about each line that is not named.
    pub is_the_rest: bool,
}

impl Note {
    pub fn read(said: &str, receipt: &Receipt) -> Self {
        let mut people = receipt
            .names()
            .unique_by(|it| it.trim().to_lowercase())
            .map(String::from)
            .collect_vec();
        let adds_the_user = !people.iter().any(|it| is_the_user(it)) && eats_without_a_name(said);
        people.extend(adds_the_user.then(|| "Me".into()));
        let dishes = receipt.items.iter().map(|it| it.dish.as_str());
        let vocabulary = Vocabulary::of(&people, own_name(said), dishes);
        let mut note = Self { people, vocabulary, ..Self::default() };
        let mut last_dish = None;
        let plain = with_plain_paying(&self_introduction().replace(said, ". "));
        for sentence in sentences_and_lines(&plain) {
            note.hear(sentence, &mut last_dish);
        }
        // Whoever has had nothing may be the user, by name.
        let has_eaten = |person: usize| note.servings.iter().any(|it| it.people.contains(&person));
        let may_be_twice = adds_the_user && !(0..note.people.len()).all(has_eaten);
        if may_be_twice || !is_english(said) && note.servings.iter().any(|it| it.line.is_none()) {
            note.open_people.extend(0..note.people.len());
        }
        note
    }

    /// Whether all that is said of anybody is what they had.
    pub fn is_plain(&self) -> bool {
        !self.has_remarks
            && self.open_people.is_empty()
            && self.half_open_people.is_empty()
            && self.servings.iter().all(|it| it.line.is_some() || it.is_the_rest)
    }

    /// `None` unless these words are only names, as in "Ana, Ben and I".
    pub fn list_in(&self, words: &str) -> Option<Vec<usize>> {
        let terms = self.vocabulary.terms(words);
        let is_in_a_list = |it: &Term| matches!(it, Term::Who(_) | Term::And | Term::Comma);
        let people = self.resolve(&parties(&terms), &[]).filter(|it| !it.is_empty())?;
        terms.iter().all(is_in_a_list).then_some(people)
    }

    pub fn person_called(&self, name: &str) -> Option<usize> {
        self.list_in(name)?.into_iter().exactly_one().ok()
    }

    /// Those whom these words name one by one.
    pub fn people_in(&self, words: &str) -> Vec<usize> {
        let person = |party| if let Party::Person(place) = party { Some(place) } else { None };
        parties(&self.vocabulary.terms(words)).into_iter().filter_map(person).unique().collect()
    }

    pub fn lines_in(&self, words: &str) -> Vec<usize> {
        lines(&self.vocabulary.terms(words))
    }

    pub fn names(&self, people: &[usize]) -> Vec<String> {
        people.iter().map(|place| self.people[*place].clone()).collect()
    }

    /// `named` are those whom the sentence has been about so far.
    fn resolve(&self, parties: &[Party], named: &[usize]) -> Option<Vec<usize>> {
        let everyone = 0..self.people.len();
        let is_whole_table = named.is_empty()
            || everyone.len() == 2
            || everyone.clone().all(|it| named.contains(&it));
        let people = |party: &Party| match party {
            Party::Person(place) => Some(vec![*place]),
            Party::Everyone => Some(everyone.clone().collect()),
            Party::We => is_whole_table.then(|| everyone.clone().collect()),
            Party::Several => (everyone.len() == 2).then(|| everyone.clone().collect()),
            Party::Others if named.is_empty() => None,
            Party::Others => Some(everyone.clone().filter(|it| !named.contains(it)).collect()),
            Party::Unclear => None,
        };
        let people: Vec<_> = parties.iter().map(people).collect::<Option<_>>()?;
        Some(people.concat().into_iter().unique().collect())
    }
}

pub fn sentences_and_lines(words: &str) -> impl Iterator<Item = &str> {
    pattern!(r"[.;!?](?:\s+|$)|\n").split(words).map(str::trim)
}

/// The Greg of "I'm Greg."
pub fn own_name(said: &str) -> Option<&str> {
    Some(self_introduction().captures(said)?.name("name")?.as_str())
}

fn self_introduction() -> &'static Regex {
    pattern!(
        r"(?m)(?:^|[.!,] )(?:I['’]?m|I am|this is|my name(?:['’]s| is)) (?<name>(?-i:\p{Lu}\p{Ll}+))(?:[.,!]|$)"
    )
}

/// A model may leave the user out. If they give their name, they are among the people already.
fn eats_without_a_name(said: &str) -> bool {
    pattern!(r"\bI (?:had|ate|drank|got|ordered|shared|split)\b").is_match(said)
        && !pattern!(r"\bI(?:'m|’m| am)\b|my name|this is|\bhere\b|\bme\b ?\(|\(me\)|(?:that|it)['’]?s me|\bI ?[(,]")
            .is_match(said)
}
