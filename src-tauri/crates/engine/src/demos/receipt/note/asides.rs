//! The parts of a note that are not about who had what: its opening, and all about money.

use super::Note;
use super::terms::{Term, lines, parties};
use crate::demos::receipt::form::is_the_user;
use crate::text::pattern;

impl Note {
    /// What follows "Lunch with Ana and Ben:", or "Sushi with Ana,".
    pub(super) fn after_introduction<'a>(&self, sentence: &'a str) -> &'a str {
        let is_one =
            |opening: &str| self.is_an_introduction(opening, &self.vocabulary.terms(opening));
        let with_a_colon = sentence.split_once(": ").filter(|it| it.0.matches(' ').count() > 2);
        let with_a_comma = pattern!(r"^([^,]+ (?:with|w/?) (?:\w+|(?:\w+, )*\w+ and \w+)), (.+)")
            .captures(sentence)
            .map(|found| found.extract::<2>().1.into());
        let mut readings = [with_a_colon, with_a_comma].into_iter().flatten();
        readings.find(|(opening, _)| is_one(opening)).map_or(sentence, |(_, rest)| rest)
    }

    /// Those of "Ana and Ben were not drinking".
    pub(super) fn not_drinking(&self, sentence: &str) -> Option<Vec<usize>> {
        let plainly =
            pattern!(r"^(.+?) (?:was|were|is|are|do|does|did)(?:n['’]?t| not) drink(?:ing)?$");
        self.list_in(&plainly.captures(sentence)?[1])
    }

    /// Such as "Lunch with Ana and Ben" or "Can you help me?", before anybody has had anything.
    pub(super) fn is_an_introduction(&self, sentence: &str, terms: &[Term]) -> bool {
        let named = self.resolve(&parties(terms), &[]).unwrap_or_default();
        let is_named =
            |(place, name): (usize, &String)| named.contains(&place) || is_the_user(name);
        let asks_for_help =
            pattern!(r"\b(?:help|(?:can|could) you|please split an?)\b").is_match(sentence);
        let is_of_the_bill =
            |it: &Term| matches!(it, Term::Price | Term::Number(_) | Term::Hedge | Term::Rest);
        let is_a_kind_of_food = matches!(
            terms,
            [Term::Dish(_), Term::With, ..] | [Term::Dish(_), Term::Unknown, Term::With, ..]
        ) && !terms.contains(&Term::Had);
        let is_of_all = self.people.iter().enumerate().all(is_named);
        let was_away = pattern!(r"\bI (?:wasn['’]t|was not) there\b").is_match(sentence);
        was_away && lines(terms).is_empty()
            || self.servings.is_empty()
                && (lines(terms).is_empty() || is_a_kind_of_food)
                && !terms.iter().any(is_of_the_bill)
                && (is_of_all || asks_for_help)
    }
}

/// "Dinner for four, split everything evenly", however it goes on about the occasion.
pub fn is_an_even_split(sentence: &str, terms: &[Term]) -> bool {
    let is_of_the_occasion = |it: &Term| !matches!(it, Term::Dish(_) | Term::Hedge | Term::Money);
    pattern!(r"(?:^|, )(?:we )?(?:split everything (?:evenly|equally)$|(?:did|ate) family style\b)")
        .is_match(sentence)
        && terms.iter().all(is_of_the_occasion)
}

/// Whether an aside has words that the host does not know. They may tell of a payer or a treat.
pub fn is_a_remark(sentence: &str, terms: &[Term], is_an_introduction: bool) -> bool {
    let unknown = terms.iter().filter(|it| **it == Term::Unknown).count();
    let of_the_occasion = pattern!(
        r"\b(?:with|w|went|out|ate|got|ordered|lunch|dinner|brunch|breakfast|of us|people|help|split)\b"
    );
    if is_an_introduction {
        unknown > 0 && !of_the_occasion.is_match(sentence)
    } else {
        unknown > 2 && terms.contains(&Term::Money) && !parties(terms).is_empty()
    }
}

/// What is said about paying or the tip says nothing about who had what.
pub fn without_money(terms: &[Term]) -> Vec<Term> {
    let is_of_eating = |it: &Term| matches!(it, Term::Dish(_));
    if terms.contains(&Term::Money) && !terms.iter().any(is_of_eating) {
        return Vec::new();
    }
    let before_money = |part: &'_ [Term]| {
        let Some(money) = part.iter().position(|it| *it == Term::Money) else {
            return part.to_vec();
        };
        match part.iter().rposition(is_of_eating) {
            None => Vec::new(),
            Some(dish) if dish > money => part.to_vec(),
            Some(dish) => {
                let joint = (dish..money).rfind(|place| part[*place] == Term::And);
                part[..joint.unwrap_or(money)].to_vec()
            }
        }
    };
    terms.split_inclusive(|it| *it == Term::Comma).flat_map(before_money).collect()
}
