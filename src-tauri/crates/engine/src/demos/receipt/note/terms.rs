//! Sorts the words of a sentence into people, dishes, numbers and the words between them.

use itertools::Itertools;

use super::idioms::simplified;
use crate::demos::receipt::form::{is_same_person, is_the_user};
use crate::demos::receipt::lines::stems;
use crate::judge::prose::words;
use crate::text::pattern;

#[derive(Debug, Clone, PartialEq)]
pub enum Term {
    Who(Party),
    /// The lines of the bill that these words fit.
    Dish(Vec<usize>),
    /// "Everything", or "all the food".
    Rest,
    Number(usize),
    Price,
    Had,
    Shared,
    /// As in "split three ways".
    Ways,
    Each,
    Article,
    With,
    And,
    Comma,
    /// Such as "paid" or "tip".
    Money,
    /// Such as "not" or "some". A sentence with one of these is not plain.
    Hedge,
    Unknown,
}

impl Term {
    pub fn number(&self) -> Option<usize> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn is_a_verb(&self) -> bool {
        matches!(self, Self::Had | Self::Shared)
    }

    /// Even in a sentence that names nobody.
    pub fn bears_on_sharing(&self) -> bool {
        matches!(self, Self::Shared | Self::Each | Self::Hedge | Self::Rest)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Party {
    /// By their place among the people.
    Person(usize),
    Everyone,
    /// Everyone, unless the sentence has been about some of them.
    We,
    /// Whoever shared a dish, where the sentence does not say.
    Several,
    /// Those whom the sentence has not named yet.
    Others,
    /// Such as "she" at a table of four.
    Unclear,
}

/// The words for one bill's people and dishes.
#[derive(Default)]
pub struct Vocabulary {
    people: Vec<Vec<String>>,
    user: Option<usize>,
    dishes: Vec<Vec<String>>,
}

impl Vocabulary {
    pub fn of<'a>(
        people: &[String],
        own_name: Option<&str>,
        dishes: impl Iterator<Item = &'a str>,
    ) -> Self {
        let is_own = |name: &String| own_name.is_some_and(|own| is_same_person(own, name));
        Self {
            people: people.iter().map(|name| words(name)).collect(),
            user: people.iter().position(|name| is_the_user(name) || is_own(name)),
            dishes: dishes.map(words_for).collect(),
        }
    }

    pub fn terms(&self, sentence: &str) -> Vec<Term> {
        let mut terms = Vec::new();
        let words = words(&simplified(sentence, self.people.len()));
        let mut rest = words.as_slice();
        while let [word, following @ ..] = rest {
            let (term, length) = match (self.person_at(rest), self.dish_at(rest)) {
                // Reuben may have had the Reuben.
                (Some(_), Some((_, 1))) => (Some(Term::Hedge), 1),
                (_, Some((lines, length))) => (Some(Term::Dish(lines)), length),
                (Some(place), None) => {
                    (Some(Term::Who(Party::Person(place))), self.people[place].len())
                }
                // "My sister Ana" is Ana.
                _ if word == "my" && self.dish_at(following).is_none() => (None, 1),
                _ => (self.common_word(word), 1),
            };
            // "Guac" is the guacamole.
            let short_for = || self.dish_beginning(word).filter(|_| term == Some(Term::Unknown));
            terms.extend(short_for().or(term.clone()));
            rest = &rest[length..];
        }
        // "Three ways" adds nothing to three names, and else it is the whole table.
        if let Some(place) =
            terms.windows(2).position(|it| it == [Term::Number(self.people.len()), Term::Ways])
        {
            let is_named = terms[..place].iter().any(|it| matches!(it, Term::Who(_)));
            terms.splice(place..place + 2, (!is_named).then_some(Term::Who(Party::Everyone)));
        }
        terms
    }

    fn person_at(&self, words: &[String]) -> Option<usize> {
        // People leave the apostrophe out of "Ana's".
        let owner = words[0].strip_suffix('s');
        let fits = |name: &Vec<String>| {
            !name.is_empty() && words.starts_with(name) || owner.is_some_and(|it| *name == [it])
        };
        self.people.iter().positions(fits).max_by_key(|place| self.people[*place].concat().len())
    }

    /// The lines whose names have the most of the next words, and how many words those are.
    fn dish_at(&self, words: &[String]) -> Option<(Vec<usize>, usize)> {
        let length = |name: &Vec<String>| {
            let is_in_name = |word: &String| name.iter().any(|it| it == word.trim_end_matches('s'));
            let is_inside = |word: &String| {
                is_in_name(word)
                    || word.len() <= 2 && word != "i"
                    || word == "and"
                    || word == "with"
            };
            let run = words.iter().take_while(|word| is_inside(word)).collect_vec();
            let last = run.iter().rposition(|word| is_in_name(word));
            last.filter(|_| is_in_name(&words[0])).map_or(0, |last| last + 1)
        };
        let lengths = self.dishes.iter().map(length).collect_vec();
        let longest = *lengths.iter().max().filter(|it| **it > 0)?;
        Some((lengths.iter().positions(|it| *it == longest).collect(), longest))
    }

    fn dish_beginning(&self, word: &str) -> Option<Term> {
        let stem = Some(word.trim_end_matches('s')).filter(|it| it.len() > 3)?;
        let lines = self.dishes.iter().positions(|name| name.iter().any(|it| it.starts_with(stem)));
        Some(lines.collect_vec()).filter(|it| !it.is_empty()).map(Term::Dish)
    }

    /// `None` for a word that changes nothing.
    fn common_word(&self, word: &str) -> Option<Term> {
        let others = (0..self.people.len()).filter(|place| Some(*place) != self.user);
        let one = |place: Option<usize>| Term::Who(place.map_or(Party::Unclear, Party::Person));
        Some(match word {
            "i" | "me" | "my" | "mine" | "myself" => one(self.user),
            "he" | "she" | "him" | "her" | "his" | "hers" => one(others.exactly_one().ok()),
            "they" | "them" if self.user.is_none() => Term::Who(Party::We),
            "they" | "them" | "their" | "theirs" | "somebody" | "someone" => one(None),
            "we" | "us" | "our" | "ours" => Term::Who(Party::We),
            "everyone" | "everybody" => Term::Who(Party::Everyone),
            "others" => Term::Who(Party::Others),
            "had" | "have" | "has" | "ate" | "drank" | "got" | "ordered" | "took" | "take"
            | "chose" => Term::Had,
            "shared" | "share" | "split" | "between" | "among" => Term::Shared,
            "each" | "apiece" | "both" | "all" => Term::Each,
            "a" | "an" | "the" => Term::Article,
            "with" | "w" => Term::With,
            "and" | "n" | "plus" => Term::And,
            "comma" => Term::Comma,
            "price" => Term::Price,
            "everything" | "food" => Term::Rest,
            "one" => Term::Number(1),
            "ways" => Term::Ways,
            "alone" | "so" | "was" | "were" | "is" | "are" | "s" | "for" | "by" | "at" | "of"
            | "x" | "only" | "just" | "also" | "then" | "which" | "that" | "cost" | "actually"
            | "equally" | "evenly" | "please" | "too" | "lol" | "haha" | "ok" | "okay" => {
                return None;
            }
            _ if is_about_money(word) => Term::Money,
            _ if is_a_hedge(word) => Term::Hedge,
            _ => word.parse().map_or(Term::Unknown, Term::Number),
        })
    }
}

/// With the short words of "Pad See Ew" and "OJ", unless they are English.
fn words_for(dish: &str) -> Vec<String> {
    let is_short = pattern!(r"^\p{L}\p{L}$");
    let is_common = pattern!(r"^(?:[ai][nst]|o[fnr]|[bm]y|[hmw]e|[dgnst]o|u[ps]|de|di|al|la)$");
    let short =
        words(dish).into_iter().filter(|it| is_short.is_match(it) && !is_common.is_match(it));
    stems(dish).into_iter().chain(short).collect()
}

fn is_about_money(word: &str) -> bool {
    pattern!(
        r"^(?:pa(?:y|id)|tip|tax|total|subtotal|percent|discount|coupon|voucher|service|gratuity|card|cash|owe|treat|cover|birthday|bday|tab|venmo)",
        r"(?:s|p?ing|p?ed)?$"
    )
    .is_match(word)
}

fn is_a_hedge(word: &str) -> bool {
    pattern!(
        r"n't$|^(?:not?|none|nobody|neither|nor|never|nothing|didnt|doesnt|without|except|apart|besides|but|instead|if|or|unless|",
        r"some|most|more|less|half|halves|thirds?|quarters?|bit|bites?|sips?|rest|other|another|second|extra|same|else|it)$"
    )
    .is_match(word)
}

pub fn parties(terms: &[Term]) -> Vec<Party> {
    terms
        .iter()
        .filter_map(|it| if let Term::Who(party) = it { Some(*party) } else { None })
        .collect()
}

pub fn lines(terms: &[Term]) -> Vec<usize> {
    let of_term = |it: &Term| if let Term::Dish(lines) = it { lines.clone() } else { Vec::new() };
    terms.iter().flat_map(of_term).unique().collect()
}
