//! Pairs the people of a plain sentence with their dishes.

use itertools::Itertools;

use super::terms::{Party, Term, parties};

/// The words between two commas or "and"s, such as "Ana had two beers".
#[derive(Debug, Clone, Default)]
pub struct Phrase {
    pub people: Vec<Party>,
    /// The lines that it may mean. There are none for a word that is not on the bill.
    pub dish: Option<Vec<usize>>,
    pub count: Option<usize>,
    pub is_for_each: bool,
    pub is_the_rest: bool,
    /// "Ana had wine" and "Ana: wine", unlike "Ana came late".
    pub is_of_eating: bool,
    /// "The soup was Ana's", and not "Ana had the soup".
    ends_with_people: bool,
    pub is_shared: bool,
    follows_a_comma: bool,
    follows_and: bool,
    /// The second half of "Ana and Ben shared the soup, and had a beer each".
    has_no_subject: bool,
}

/// Each dish of the sentence with its people. `None` unless there is just one way to read it.
pub fn servings(terms: &[Term]) -> Option<Vec<Phrase>> {
    let mut phrases: Vec<Phrase> = Vec::new();
    let mut joints: &[Term] = &[];
    let is_a_joint = |term: &Term| matches!(term, Term::Comma | Term::And);
    for run in terms.chunk_by(|one, next| is_a_joint(one) == is_a_joint(next)) {
        if is_a_joint(&run[0]) {
            joints = run;
            continue;
        }
        for words in without_commas(run) {
            let phrase = Phrase::of(words)?;
            let follows_and = joints.contains(&Term::And);
            let follows_a_comma = joints.contains(&Term::Comma) || !follows_and;
            let has_no_subject = follows_and && words[0].is_a_verb() && parties(words).is_empty();
            // In "my soup 6, Kat steak 20", the unknown word may be somebody's nickname.
            if joints == [Term::Comma]
                && phrase.people.is_empty()
                && matches!(words, [Term::Unknown, Term::Dish(_), ..])
            {
                return None;
            }
            // A number by itself is a price, as in "soup, 6".
            if !phrase.people.is_empty() || phrase.dish.is_some() {
                phrases.push(Phrase { follows_a_comma, follows_and, has_no_subject, ..phrase });
            }
            joints = &[];
        }
    }
    // In "Wine, 20, Ana and Ben", no phrase has both.
    let first_name = phrases.iter().position(|it| !it.people.is_empty());
    if let Some(place @ 1..) = first_name.filter(|it| !phrases[*it..].iter().any(Phrase::has_food))
    {
        let people = phrases.remove(place).people;
        phrases[place - 1] =
            Phrase { people, ends_with_people: true, ..phrases[place - 1].clone() };
    }
    let mut servings = join_lists(phrases)?;
    for place in 1..servings.len() {
        let are_several =
            matches!(servings[place - 1].people[..], [_, _, ..] | [Party::We | Party::Everyone]);
        if servings[place].has_no_subject && are_several {
            servings[place].people = servings[place - 1].people.clone();
        }
    }
    Some(servings)
}

/// People leave commas out: "he had 3 i had 2".
fn without_commas(terms: &[Term]) -> Vec<&[Term]> {
    let is_who = |term: &Term| matches!(term, Term::Who(_));
    let is_food = |term: &Term| matches!(term, Term::Dish(_) | Term::Number(_));
    let Some(first) = terms.iter().position(|it| is_who(it) || is_food(it)) else {
        return vec![terms];
    };
    let begins_a_phrase = |place: &usize| {
        let (before, term) = (&terms[first..*place], &terms[*place]);
        if is_who(&terms[first]) {
            is_who(term) && before.iter().any(is_food) && before.last() != Some(&Term::With)
        } else {
            matches!(term, Term::Dish(_)) && before.iter().any(is_who)
        }
    };
    match (first + 1..terms.len()).find(begins_a_phrase) {
        Some(place) => [vec![&terms[..place]], without_commas(&terms[place..])].concat(),
        None => vec![terms],
    }
}

impl Phrase {
    fn of(terms: &[Term]) -> Option<Self> {
        let mut phrase = Self::default();
        let has_a_dish = terms.iter().any(|it| matches!(it, Term::Dish(_)));
        for (place, term) in terms.iter().enumerate() {
            let (before, next) = (&terms[..place], terms.get(place + 1));
            let has_a_verb = before.iter().any(Term::is_a_verb);
            match term {
                // In "Ana had Ben's soup", only one of them ate.
                Term::Who(_) if has_a_verb && !phrase.people.is_empty() && !phrase.has_food() => {
                    return None;
                }
                Term::Who(party) => {
                    phrase.ends_with_people = phrase.dish.is_some();
                    phrase.people.push(*party);
                }
                Term::Dish(lines) if phrase.dish.is_none() => phrase.dish = Some(lines.clone()),
                Term::Dish(lines) if phrase.dish.as_ref() == Some(lines) => {}
                Term::Number(count) if phrase.dish.is_none() || phrase.ends_with_people => {
                    phrase.count = Some(*count);
                }
                // "7 each" after a dish is its price.
                Term::Each if matches!(before, [.., Term::Number(_)]) && phrase.dish.is_some() => {}
                // "Both beers" are not one each.
                Term::Each
                    if matches!(next, Some(Term::Dish(_) | Term::Number(_) | Term::Unknown))
                        && !matches!(before, [.., Term::Who(_)]) => {}
                Term::Each => phrase.is_for_each = true,
                Term::Rest if !has_a_dish && !terms.contains(&Term::Unknown) => {
                    (phrase.dish, phrase.is_the_rest) = (Some(Vec::new()), true);
                }
                Term::Shared => phrase.is_shared = true,
                Term::With if phrase.is_shared && !phrase.people.is_empty() => {}
                // Somebody whom the host does not know has had it.
                Term::Unknown if place == 0 && next == Some(&Term::Had) => return None,
                Term::Unknown if !has_a_dish => phrase.dish = Some(Vec::new()),
                // "The grilled fish" and "the veggie pizza" are dishes. "Ana skipped wine" is not plain.
                Term::Unknown
                    if phrase.dish.is_none() && (has_a_verb || phrase.people.is_empty()) => {}
                Term::Unknown
                    if matches!(before, [.., Term::Article | Term::Number(_)])
                        && phrase.dish.is_none() => {}
                Term::Unknown
                    if matches!(before, [.., Term::Dish(_)])
                        && !matches!(next, Some(Term::Who(_))) => {}
                Term::Number(_) | Term::Price | Term::Had | Term::Article => {}
                _ => return None,
            }
        }
        phrase.is_of_eating = terms.iter().any(Term::is_a_verb)
            || phrase.ends_with_people
            || phrase.is_for_each && phrase.count.is_some()
            || matches!(terms, [Term::Who(_), Term::Article, ..] | [Term::Who(_), Term::Unknown]);
        if phrase.people.is_empty() && phrase.has_food() && (phrase.is_for_each || phrase.is_shared)
        {
            phrase.people.push(if phrase.is_for_each { Party::We } else { Party::Several });
        }
        Some(phrase)
    }

    fn has_food(&self) -> bool {
        self.dish.is_some() || self.count.is_some()
    }

    fn is_whole(&self) -> bool {
        self.has_food() && !self.people.is_empty()
    }
}

/// In "Ana and Ben had soup and wine", Ana and the wine belong to the whole phrase between them.
fn join_lists(phrases: Vec<Phrase>) -> Option<Vec<Phrase>> {
    let wholes = phrases.iter().positions(Phrase::is_whole).collect_vec();
    let mut lists = wholes.iter().map(|place| vec![*place]).collect_vec();
    for (place, phrase) in phrases.iter().enumerate().filter(|(_, it)| !it.is_whole()) {
        let next = wholes.partition_point(|whole| *whole < place);
        let ends_alike =
            |list: &usize| phrases[wholes[*list]].ends_with_people != phrase.has_food();
        let earlier = next.checked_sub(1).filter(ends_alike);
        let later = Some(next).filter(|it| *it < wholes.len() && !ends_alike(it));
        let list = match (earlier, later) {
            (Some(earlier), Some(later)) => {
                let (first, last) = (wholes[earlier] + 1, wholes[later]);
                if place < end_of_list(&phrases, first, last)? { earlier } else { later }
            }
            // A dish by itself, such as a line of the receipt, says nothing about who had it.
            (None, None) if phrase.has_food() => {
                lists.push(vec![place]);
                continue;
            }
            (earlier, later) => earlier.or(later)?,
        };
        lists[list].push(place);
    }
    let servings = |list: &Vec<usize>| {
        let members = list.iter().sorted().map(|place| &phrases[*place]).collect_vec();
        let people = members.iter().flat_map(|it| it.people.clone()).collect_vec();
        let is_for_each = members.iter().any(|it| it.is_for_each);
        let is_of_eating = members.iter().any(|it| it.is_of_eating);
        let is_shared = members.iter().any(|it| it.is_shared);
        let serving = |food: &Phrase| Phrase {
            people: people.clone(),
            is_for_each,
            is_of_eating,
            is_shared: is_shared && !is_for_each && (food.is_shared || !food.has_no_subject),
            ..food.clone()
        };
        members.into_iter().filter(|it| it.has_food()).map(serving).collect_vec()
    };
    Some(lists.iter().sorted_by_key(|list| list[0]).flat_map(servings).collect())
}

/// Where the next list begins, if the commas show it: "Ana had soup and bread, wine was Ben's".
fn end_of_list(phrases: &[Phrase], first: usize, last: usize) -> Option<usize> {
    let strong =
        (first..=last).filter(|it| phrases[*it].follows_a_comma && phrases[*it].follows_and);
    let only = (first..=last).filter(|it| phrases[*it].follows_a_comma).exactly_one().ok();
    let is_last = phrases[last].follows_a_comma;
    strong.exactly_one().ok().or(is_last.then_some(last)).or(only.filter(|it| *it == first))
}
