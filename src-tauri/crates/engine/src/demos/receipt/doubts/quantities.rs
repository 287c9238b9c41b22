//! The slips in a line's quantity that the user's own words settle.

use itertools::Itertools;
use serde_json::json;

use crate::demos::figures::Figures;
use crate::demos::receipt::form::{EVERYONE, Item, Receipt, is_everyone};
use crate::demos::receipt::note::sentences_and_lines;
use crate::judge::mentions::{Mention, in_figures, numbers};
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
        let mut lines = items.iter().enumerate();
        let (line, item) = lines.find_map(|(line, it)| {
            Some((line, self.priced_for_one(it, said).or_else(|| it.shared_once(said))?))
        })?;
        let why = format!("For {}, the user has said what the price is for.", item.dish);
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
        let price = item.price_of_one(said)?;
        let clause = said[..price.span.start].rsplit(['.', ';', '\n']).next().unwrap_or_default();
        let has_one_each = pattern!(r"\b(?:each|apiece|both|all|everyone|everybody)\b")
            .is_match(clause)
            && !pattern!(r"shar|split|half")
                .is_match(clause.rsplit(" and had ").next().unwrap_or(clause));
        let times = u32::try_from(self.portions_of(item)).ok()?;
        let is_the_only_line = self.items.iter().filter(|it| it.price == item.price).count() == 1;
        (item.quantity() == 1 && times > 1 && has_one_each && is_the_only_line)
            .then(|| Item { times, ..item.clone() })
    }

    fn portions_of(&self, item: &Item) -> usize {
        let portions =
            |(name, count)| if is_everyone(name) { count * self.people.len() } else { count };
        item.eaters().map(portions).sum()
    }
}

impl Item {
    /// "Gyoza 7.50, split three ways" is one plate.
    fn shared_once(&self, said: &str) -> Option<Self> {
        let has_the_price = |it: &&str| numbers(it).iter().any(|it| it.value == self.price.0);
        let clauses = sentences_and_lines(said).flat_map(|it| it.split(", "));
        let clause = in_figures(clauses.filter(has_the_price).exactly_one().ok()?);
        let of_people = pattern!(r"\ball \d+|\d+ (?:ways|of us)");
        let clause = of_people.replace_all(&clause, "");
        let is_counted =
            Figures::of(&of_people.replace_all(&in_figures(said), "")).has(self.times.into());
        let is_of_several =
            pattern!(r"\b(?:each|apiece|per|pp|a head|both|pair|couple|dozen)\b|[@×]|\bx ?\d");
        let is_one_plate = pattern!(r"\b(?:shared|split)\b").is_match(&clause)
            && numbers(&clause).len() == 1
            && !is_of_several.is_match(said);
        (self.times > 1 && is_one_plate && !is_counted).then(|| Self { times: 1, ..self.clone() })
    }

    /// Where this line's price stands, if it stands once and "each" follows.
    pub(super) fn price_of_one(&self, said: &str) -> Option<Mention> {
        let is_for_one = |it: &Mention| {
            pattern!(r"^\)? ?(?:\w+ )??(?:each|apiece|a piece|a head|pp|per (?:person|head))\b(?:\W*$|\s*[^\w\s]|\n| and\b| tax\b)")
                .is_match(&said[it.span.end..])
        };
        let mentions = numbers(said).into_iter().filter(|it| it.value == self.price.0);
        mentions.exactly_one().ok().filter(is_for_one)
    }

    /// Its `times`, or else a count in its name, as in `3 Tea` and `Soup x3`.
    pub(super) fn quantity(&self) -> u32 {
        let in_name = pattern!(r"^(\d{1,2}) ?[x×]? |[x×] ?(\d{1,2})\)?$").captures(&self.dish);
        let in_name = in_name.and_then(|found| found.extract::<1>().1[0].parse().ok());
        in_name.filter(|count| self.times == 1 && *count > 1).unwrap_or(self.times)
    }
}
