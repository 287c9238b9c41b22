//! The slips in a line's quantity and portions that the user's own words settle.

use itertools::Itertools;
use serde_json::json;

use super::queries::sentences_and_lines;
use crate::demos::receipt::form::{EVERYONE, Item, Receipt, is_everyone, is_same_person};
use crate::demos::receipt::lines::{is_word_for, stems};
use crate::judge::mentions::{Mention, in_figures, numbers};
use crate::judge::prose::words;
use crate::keeper::Doubt;
use crate::text::pattern;

impl Receipt {
    /// `items` are those of this receipt that the call has under `argument`.
    pub(super) fn miscounted(
        &self,
        argument: &'static str,
        items: &[Item],
        said: &str,
    ) -> Option<Doubt> {
        let (line, item, why) = items.iter().enumerate().find_map(|(line, item)| {
            let of_price = self.priced_for_one(item, said).map(|it| (it, "the price of one"));
            let (item, what) =
                of_price.or_else(|| Some((self.with_portions(item, said)?, "who had how many")))?;
            let why = format!("For {}, the user has said {what}.", item.dish);
            Some((line, item, why))
        })?;
        let mut value = json!(items);
        value[line] = json!(item);
        Some(Doubt::Correct { argument, value, why })
    }

    /// A bill that is to be split evenly, and whose lines name nobody.
    pub(super) fn split_evenly(&self, said: &str) -> Option<Doubt> {
        let asks_for_it = pattern!(
            r"\b(?:split|share|divide)d? (?:it |that |everything |the bill )?(?:evenly|equally)"
        );
        let shared = self.items.iter().map(|it| Item { who: vec![EVERYONE.into()], ..it.clone() });
        let (value, why) =
            (json!(shared.collect_vec()), "The user has asked for an even split.".into());
        (self.items.iter().all(|it| it.who.is_empty()) && asks_for_it.is_match(said))
            .then_some(Doubt::Correct { argument: "items", value, why })
    }

    /// "A beer each, $6 apiece" costs 6 for every portion.
    fn priced_for_one(&self, item: &Item, said: &str) -> Option<Item> {
        let is_for_one = |it: &Mention| {
            pattern!(r"^\)? ?(?:each|apiece|a piece|a head|pp|per (?:person|head))\b(?:\W*$|\s*[^\w\s]|\n| and\b)")
                .is_match(&said[it.span.end..])
        };
        let mut mentions = numbers(said).into_iter().filter(|it| it.value == item.price.0);
        let price = mentions.next().filter(is_for_one).filter(|_| mentions.next().is_none())?;
        let clause = said[..price.span.start].rsplit(['.', ';', '\n']).next().unwrap_or_default();
        let has_one_each = pattern!(r"\b(?:each|both|all|everyone|everybody)\b").is_match(clause)
            && !pattern!(r"shar|split|half").is_match(clause);
        let times = u32::try_from(self.portions_of(item)).ok()?;
        let is_the_only_line = self.items.iter().filter(|it| it.price == item.price).count() == 1;
        (item.quantity() == 1 && times > 1 && has_one_each && is_the_only_line)
            .then(|| Item { times, ..item.clone() })
    }

    /// Four colas have gone to three people, and the user has said that Sam drank two.
    fn with_portions(&self, item: &Item, said: &str) -> Option<Item> {
        let quantity = item.quantity() as usize;
        if quantity <= self.portions_of(item) {
            return None;
        }
        let is_copied =
            |name: &str| item.eaters().any(|(it, _)| is_everyone(it) || is_same_person(it, name));
        let counts = self.people.iter().map(|name| (name, self.said_count(name, item, said)));
        let counts =
            counts.filter(|(name, count)| count.is_some() || is_copied(name)).collect_vec();
        // Of two people, the other has had the rest.
        let unsaid = match counts.as_slice() {
            [(_, Some(count)), (_, None)] | [(_, None), (_, Some(count))] => {
                quantity.checked_sub(*count).filter(|it| *it > 0)?
            }
            _ => 1,
        };
        let counts =
            counts.into_iter().map(|(name, count)| (name, count.unwrap_or(unsaid))).collect_vec();
        let written = |(name, count): &(&String, usize)| match count {
            1 => name.to_string(),
            _ => format!("{name} x{count}"),
        };
        (counts.len() > 1 && counts.iter().map(|(_, count)| count).sum::<usize>() == quantity)
            .then(|| Item { who: counts.iter().map(written).collect(), ..item.clone() })
    }

    /// A number after this person's name. The dish follows it, or has come earlier in the sentence.
    fn said_count(&self, name: &str, item: &Item, said: &str) -> Option<usize> {
        let dish = stems(&item.dish);
        let is_the_dish = |word: &String| is_word_for(&dish, word);
        let is_a_name = |word: &String| self.names().any(|it| is_same_person(it, word));
        let is_alone =
            |sentence: &&str| !pattern!(r"shar|split|each of|between").is_match(sentence);
        sentences_and_lines(said).filter(is_alone).find_map(|sentence| {
            let sentence = words(&in_figures(sentence));
            (0..sentence.len()).find_map(|place| {
                let (before, after) = (&sentence[..place], &sentence[place + 1..]);
                let count =
                    if sentence[place] == "one" { 1 } else { sentence[place].parse().ok()? };
                let is_bare = after.first().is_none_or(|next| next == "and" || is_a_name(next))
                    && before
                        .last()
                        .is_some_and(|verb| ["had", "ate", "drank"].contains(&verb.as_str()))
                    && before.iter().any(is_the_dish);
                let is_theirs = before
                    .iter()
                    .rfind(|it| is_a_name(it))
                    .is_some_and(|it| is_same_person(it, name));
                (is_theirs
                    && (1..item.quantity() as usize).contains(&count)
                    && (is_bare || after.iter().take(3).any(is_the_dish)))
                .then_some(count)
            })
        })
    }

    fn portions_of(&self, item: &Item) -> usize {
        let portions =
            |(name, count)| if is_everyone(name) { count * self.people.len() } else { count };
        item.eaters().map(portions).sum()
    }
}

impl Item {
    /// Its `times`, or else a count in its name, as in `3 Tea` and `Soup x3`.
    pub(super) fn quantity(&self) -> u32 {
        let in_name = pattern!(r"^(\d{1,2}) ?[x×]? |[x×] ?(\d{1,2})\)?$").captures(&self.dish);
        let in_name = in_name.and_then(|found| found.extract::<1>().1[0].parse().ok());
        in_name.filter(|count| self.times == 1 && *count > 1).unwrap_or(self.times)
    }
}
