//! The slips in a line's quantity and portions that the user's own words settle.

use itertools::Itertools;
use serde_json::json;

use crate::demos::receipt::form::{EVERYONE, Item, Receipt, is_everyone, is_same_person};
use crate::demos::receipt::lines::stems;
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
        let eaters = match item.who.as_slice() {
            [all] if is_everyone(all) => self.people.iter().map(String::as_str).collect_vec(),
            _ => item.eaters().map(|(name, _)| name).collect_vec(),
        };
        let counts = eaters.iter().map(|name| self.said_count(name, item, said).unwrap_or(1));
        let counts = counts.collect_vec();
        let written = |(name, count): (&&str, &usize)| match count {
            1 => name.to_string(),
            _ => format!("{name} x{count}"),
        };
        (eaters.len() > 1 && counts.iter().sum::<usize>() == quantity).then(|| Item {
            who: eaters.iter().zip(&counts).map(written).collect(),
            ..item.clone()
        })
    }

    /// A number before the dish, where this person is the last to have been named.
    fn said_count(&self, name: &str, item: &Item, said: &str) -> Option<usize> {
        let (said, dish) = (words(&in_figures(said)), stems(&item.dish));
        let is_the_dish = |word: &String| dish.iter().any(|it| word.starts_with(it));
        let mut last_named = None;
        for (place, word) in said.iter().enumerate() {
            last_named = self.names().find(|it| is_same_person(it, word)).or(last_named);
            if last_named.is_some_and(|it| is_same_person(it, name))
                && let Ok(count @ 2..=99) = word.parse()
                && said[place + 1..].iter().take(3).any(is_the_dish)
            {
                return Some(count);
            }
        }
        None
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
