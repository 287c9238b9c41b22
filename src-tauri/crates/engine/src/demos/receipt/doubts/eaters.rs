//! Holds who had each dish against the host's own reading of the user's words.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use serde_json::json;

use crate::demos::receipt::form::{Item, Receipt, is_everyone, is_same_person};
use crate::demos::receipt::note::{Note, Serving};
use crate::keeper::Doubt;

/// Each person of a note with their portions of one line.
pub type Portions = BTreeMap<usize, usize>;

impl Receipt {
    /// This receipt's lines are those that the call has under `argument`.
    pub(super) fn wrong_eaters(
        &self,
        argument: &'static str,
        note: &Note,
        said: &str,
    ) -> Option<Doubt> {
        let (unnamed, open_people) = self.pair_the_rest(note);
        let corrected = |(line, item): (usize, &Item)| {
            let named = note.servings.iter().filter(|it| it.line == Some(line));
            let servings = named.chain(unnamed.get(&line).copied()).collect_vec();
            let copied = item.portions(note);
            let item = item.as_served(line, &servings, note, said)?;
            let read = item.portions(note);
            let mut differing = (0..note.people.len())
                .filter(|person| copied.contains_key(person) != read.contains_key(person));
            // Whoever the host could not follow keeps the line as it is.
            let is_open = |person: usize| {
                open_people.contains(&person)
                    || note.half_open_people.contains(&person) && unnamed.contains_key(&line)
                    || note.abstainers.contains(&person) && read.contains_key(&person)
            };
            (!is_in_proportion(&copied, &read) && !differing.any(is_open)).then_some(item)
        };
        let lines = self.items.iter().enumerate();
        let items =
            lines.map(|line| corrected(line).unwrap_or_else(|| line.1.clone())).collect_vec();
        let changed = items.iter().zip(&self.items).filter(|(new, old)| new != old);
        let dishes = changed.map(|(item, _)| &item.dish).join(" and the ");
        let why = format!("The user has said who had the {dishes}.");
        (!dishes.is_empty()).then(|| Doubt::Correct { argument, value: json!(items), why })
    }

    /// Pairs the lines that the user does not name with the dishes that are not on the bill: first
    /// where the copy agrees, then the last of each. Whoever is left over may have had anything.
    fn pair_the_rest<'a>(&self, note: &'a Note) -> (BTreeMap<usize, &'a Serving>, HashSet<usize>) {
        let is_named = |line: &usize| {
            note.open_lines.contains(line) || note.servings.iter().any(|it| it.line == Some(*line))
        };
        let eaters = |line: usize| self.items[line].portions(note).into_keys();
        let mut servings = note.servings.iter().filter(|it| it.line.is_none()).collect_vec();
        let mut lines = (0..self.items.len()).filter(|line| !is_named(line)).collect_vec();
        if let [rest] = servings.as_slice()
            && rest.is_the_rest
        {
            let pairs = lines.into_iter().map(|line| (line, *rest));
            return (pairs.collect(), note.open_people.clone());
        }
        lines.retain(|line| {
            let agrees = |it: &&Serving| it.people.iter().copied().sorted().eq(eaters(*line));
            servings.iter().position(agrees).map(|place| servings.remove(place)).is_none()
        });
        let mut open_people = note.open_people.clone();
        if let ([line], [serving]) = (lines.as_slice(), servings.as_slice())
            && serving.is_of_eating
            && !note.unserved_lines.contains(line)
            && open_people.is_empty()
        {
            return (BTreeMap::from([(*line, *serving)]), open_people);
        }
        open_people.extend(servings.iter().flat_map(|it| &it.people));
        open_people.extend(lines.into_iter().flat_map(eaters));
        (BTreeMap::new(), open_people)
    }
}

impl Item {
    pub(super) fn portions(&self, note: &Note) -> Portions {
        let mut portions = Portions::new();
        for ((name, count), (place, person)) in self
            .eaters()
            .collect_vec()
            .into_iter()
            .cartesian_product(note.people.iter().enumerate())
        {
            if is_everyone(name) || is_same_person(name, person) {
                *portions.entry(place).or_default() += count;
            }
        }
        portions
    }

    /// `None` unless the servings settle both who had this line and how much of it.
    pub(super) fn as_served(
        &self,
        line: usize,
        servings: &[&Serving],
        note: &Note,
        said: &str,
    ) -> Option<Self> {
        // "We had tacos. He ate four, and I two" says it twice.
        let servings = match servings {
            [all, parts @ ..]
                if all.count.is_none()
                    && parts.len() == all.people.len()
                    && parts.len() > 1
                    && parts.iter().all(|it| {
                        it.count.is_some()
                            && it.people.iter().all(|person| all.people.contains(person))
                    }) =>
            {
                parts
            }
            _ => servings,
        };
        let each = |it: &&Serving| {
            it.people.iter().map(|person| (*person, it.count.unwrap_or(1))).collect_vec()
        };
        let portions = Portions::from_iter(servings.iter().flat_map(each));
        let is_named_twice =
            servings.iter().map(|it| it.people.len()).sum::<usize>() > portions.len();
        if note.open_lines.contains(&line) || portions.is_empty() || is_named_twice {
            return None;
        }
        let (sum, quantity) = (portions.values().sum::<usize>(), self.quantity() as usize);
        let served = Self { who: written(&portions, note), ..self.clone() };
        if servings.len() == 1 {
            // Portions that the user gives in other words stay as they were copied.
            let is_copied = self.portions(note).keys().eq(portions.keys());
            let is_a_part = portions.len() == 1 && servings[0].count.is_some() && sum < quantity;
            let is_spelt_out = servings[0].count.is_some() && sum == quantity || note.is_plain();
            return (!is_a_part && (!is_copied || is_spelt_out)).then_some(served);
        }
        if sum == quantity || note.quantities.get(&line) == Some(&sum) && quantity == 1 {
            return Some(served);
        }
        // "Tacos are 3 each. I had 4, and Ana 2" has no quantity but the sum.
        let are_all_counted = servings.iter().all(|it| it.count.is_some());
        let is_one_persons = portions.values().contains(&quantity);
        let times = u32::try_from(sum).ok()?;
        (are_all_counted && is_one_persons && self.price_of_one(said).is_some())
            .then_some(Self { times, ..served })
    }
}

pub fn written(portions: &Portions, note: &Note) -> Vec<String> {
    let are_equal = portions.values().all_equal();
    let entry = |(person, count): (&usize, &usize)| match count {
        2.. if !are_equal => format!("{} x{count}", note.people[*person]),
        _ => note.people[*person].clone(),
    };
    portions.iter().filter(|(_, count)| **count > 0).map(entry).collect()
}

pub fn is_in_proportion(one: &Portions, other: &Portions) -> bool {
    let [ones, others] = [one, other].map(|it| it.values().sum::<usize>());
    one.keys().eq(other.keys())
        && one.iter().all(|(person, it)| it * others == other[person] * ones)
}
