//! Adds what one sentence says to the note, or else what it leaves open.

use itertools::Itertools;

use super::asides::{is_a_remark, is_an_even_split, without_money};
use super::phrases::{self, Phrase};
use super::terms::{Term, lines, parties};
use super::{Note, Serving};
use crate::text::pattern;

/// A longer sentence is not plain.
const MOST_TERMS: usize = 150;

impl Note {
    pub(super) fn hear(&mut self, sentence: &str, last_dish: &mut Option<Vec<usize>>) {
        let sentence = self.after_introduction(sentence);
        if let Some(people) = self.not_drinking(sentence) {
            return self.abstainers.extend(people);
        }
        let all_terms = self.vocabulary.terms(sentence);
        self.note_quantity(&all_terms);
        if is_an_even_split(sentence, &all_terms) {
            let people = (0..self.people.len()).collect();
            return self.servings.push(Serving { people, is_the_rest: true, ..Serving::default() });
        }
        let is_an_introduction = self.is_an_introduction(sentence, &all_terms);
        self.has_remarks |= is_a_remark(sentence, &all_terms, is_an_introduction);
        if is_an_introduction {
            return;
        }
        // "Everyone but Ben had wine" says the same as "Everyone had wine but Ben".
        let sentence = &*pattern!(
            r"^(every(?:one|body)) (?:but|except(?: for)?) (.+?) ((?:had|ate|drank|shared) .+)"
        )
        .replace(sentence, "$1 $3 but $2");
        let (sentence, excepted) = self.without_exception(sentence);
        let shortened = (!excepted.is_empty()).then(|| self.vocabulary.terms(sentence));
        let terms = without_money(shortened.as_ref().unwrap_or(&all_terms));
        if parties(&terms).is_empty() && !terms.iter().any(Term::bears_on_sharing) {
            // Such as a line of the receipt.
            *last_dish = Some(lines(&terms)).filter(|it| !it.is_empty()).or(last_dish.take());
            return;
        }
        let phrases = (terms.len() <= MOST_TERMS).then(|| phrases::servings(&terms)).flatten();
        match phrases.filter(|it| it.len() == 1 || !it.is_empty() && excepted.is_empty()) {
            Some(phrases) => self.add(phrases, &excepted, last_dish),
            None => self.leave_open(&all_terms),
        }
    }

    /// The 5 of "5 beers, Ana 3 and Ben 2".
    fn note_quantity(&mut self, terms: &[Term]) {
        let opening = terms.split(|it| matches!(it, Term::Who(_))).next().unwrap_or_default();
        let number = opening.iter().filter_map(Term::number).max();
        if let ([line], Some(number)) = (lines(opening).as_slice(), number) {
            let quantity = self.quantities.entry(*line).or_default();
            *quantity = number.max(*quantity);
        }
    }

    fn add(
        &mut self,
        phrases: Vec<Phrase>,
        excepted: &[usize],
        last_dish: &mut Option<Vec<usize>>,
    ) {
        let mut named = Vec::new();
        for phrase in phrases {
            let Phrase { people, dish, count, is_for_each, .. } = phrase;
            // In "Ana had two beers, Ben one", the dish is said once.
            let lines = dish.or(last_dish.clone()).unwrap_or_default();
            *last_dish = Some(lines.clone());
            let people = self.resolve(&people, &named);
            match (people, lines.as_slice()) {
                (Some(people), _) if people.is_empty() => self.unserved_lines.extend(lines),
                (Some(mut people), [] | [_]) => {
                    people.retain(|it| !excepted.contains(it));
                    named.extend(&people);
                    let count = count.filter(|_| is_for_each || people.len() == 1);
                    self.servings.push(Serving {
                        line: lines.first().copied(),
                        people,
                        count,
                        is_of_eating: phrase.is_of_eating,
                        is_shared: phrase.is_shared,
                        is_the_rest: phrase.is_the_rest,
                    });
                }
                (None, []) => self.open_people.extend(0..self.people.len()),
                _ => self.open_lines.extend(lines),
            }
        }
    }

    fn leave_open(&mut self, terms: &[Term]) {
        let everyone = (0..self.people.len()).collect_vec();
        let (lines, named) = (lines(terms), self.resolve(&parties(terms), &[]));
        // "Split it evenly" names nobody and nothing, so it may be about all.
        let people = named.filter(|it| !it.is_empty() || !lines.is_empty());
        let reaches_further = terms.iter().any(|it| matches!(it, Term::Hedge | Term::Rest))
            || terms.iter().filter(|it| **it == Term::Unknown).count() > 4;
        let open = if lines.is_empty() || reaches_further {
            &mut self.open_people
        } else {
            &mut self.half_open_people
        };
        open.extend(people.unwrap_or(everyone));
        self.open_lines.extend(lines);
    }

    /// Takes the end off "Wine for everyone but Ben".
    fn without_exception<'a>(&self, sentence: &'a str) -> (&'a str, Vec<usize>) {
        let parts = pattern!(
            r"^(.+?),? (?:but not|and not|not|but|except(?: for)?) (.+)$",
            r"|^(.+), (?:but )?(\w+) (?:didn['’]?t (?:touch|have|eat|want|drink) (?:it|any|them)|had none)$",
        );
        let parts = parts.captures(sentence).map(|found| found.extract().1);
        let exception = parts.and_then(|[rule, names]| Some((rule, self.list_in(names)?)));
        exception.unwrap_or((sentence, Vec::new()))
    }
}
