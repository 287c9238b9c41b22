//! The slips in a line's quantity that the user's own words settle.

use itertools::Itertools;
use serde_json::json;

use super::totals::totals_in;
use crate::demos::figures::Figures;
use crate::demos::receipt::form::{EVERYONE, Item, Receipt, is_everyone};
use crate::demos::receipt::lines::stems;
use crate::demos::receipt::note::{Note, sentences_and_lines};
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
        let note = Note::read(said, &Self { items: items.into(), ..self.clone() });
        let (line, item) = lines.find_map(|(line, it)| {
            let is_shared = note.servings.iter().any(|it| it.line == Some(line) && it.is_shared);
            let several =
                self.priced_for_one(it, said).or_else(|| self.counted_beside_price(it, said));
            Some((line, several.or_else(|| it.priced_as_a_whole(said, is_shared))?))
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

    /// "2 pizzas at 18 each", "dumplings 3 x 6.80" and "we each had a tea at 3", copied as one.
    fn counted_beside_price(&self, item: &Item, said: &str) -> Option<Item> {
        let said = &*in_figures(said);
        let mentions = numbers(said).into_iter().filter(|it| it.value == item.price.0);
        let is_no_count =
            |it: &Mention| !pattern!(r"\b(?:had|ate) $").is_match(&said[..it.span.start]);
        let price = mentions.filter(is_no_count).exactly_one().ok()?.span;
        let before = sentences_and_lines(&said[..price.start]).last()?;
        let order = pattern!(
            r"(?<each>\b(?:each|both|all) \w+ )?(?:^|\s|\b)(?<count>\d{1,2}|an?|one) (?:x$|",
            r"(?<dish>(?:[\p{L}'’-]+ ){0,3}?[\p{L}'’-]+)(?<apiece> each)?(?: as well| too)?,? ?(?<at>at|@)? ?\(?R?\p{Sc}?$)",
        );
        let order = order.captures(before)?;
        let is_per_person = order.name("each").or(order.name("apiece")).is_some();
        let is_of_one = pattern!(
            r"^\)? ?(?:\w+ )??(?:each|apiece|a piece|a (?:bottle|glass|pint|can|plate)|per)\b|^, 1 each|^, one each"
        );
        let is_of_one = is_of_one.is_match(&said[price.end..])
            || order.name("dish").is_none()
            || order.name("at").is_some() && is_per_person;
        let people = if is_per_person { self.portions_of(item) } else { 1 };
        let count = order["count"].parse().unwrap_or(1);
        let times = count * u32::try_from(people).ok()?;
        let is_the_only_line = self.items.iter().filter(|it| it.price == item.price).count() == 1;
        ([1, count].contains(&item.times)
            && times > item.times
            && is_of_one
            && is_the_only_line
            && totals_in(said).is_empty())
        .then(|| Item { times, ..item.clone() })
    }

    fn portions_of(&self, item: &Item) -> usize {
        let portions =
            |(name, count)| if is_everyone(name) { count * self.people.len() } else { count };
        item.eaters().map(portions).sum()
    }
}

impl Item {
    /// "Gyoza 7.50, split three ways" is one plate, and "6 oysters for 18" cost 18.
    fn priced_as_a_whole(&self, said: &str, is_shared: bool) -> Option<Self> {
        let clauses = sentences_and_lines(said).map(|it| self.clauses_about(it));
        let about_it = in_figures(&clauses.filter(|it| !it.is_empty()).join(". ")).into_owned();
        let is_the_price = |it: &Mention| it.value == self.price.0;
        numbers(said).into_iter().filter(is_the_price).exactly_one().ok()?;
        let price = numbers(&about_it).into_iter().find(is_the_price)?;
        let of_people =
            pattern!(r"\b(?:all|between the) \d+|\d+ (?:ways|of us)|\bfor [2-9]\b[^.,]");
        let is_counted = Figures::of(&of_people.replace_all(&about_it, "")).has(self.times.into())
            || pattern!(r"\b(?:pair|couple|dozen)\b").is_match(&about_it);
        let is_for_all = about_it[..price.span.start].ends_with(" for ")
            || pattern!(r"^ (?:in )?(?:total|all|altogether)\b")
                .is_match(&about_it[price.span.end..]);
        let is_shared = is_shared
            || pattern!(r"\b(?:shared?|split|halves|the table)\b").is_match(&about_it)
            || of_people.is_match(&about_it);
        let is_of_one =
            pattern!(r"\b(?:each|apiece|a piece|per|pp|a head|both)\b|[@×]|\bx ?\d|\dx");
        let is_whole = if is_counted { is_for_all } else { is_shared };
        (self.times > 1 && is_whole && !is_of_one.is_match(&about_it) && totals_in(said).is_empty())
            .then(|| Self { times: 1, ..self.clone() })
    }

    /// The clauses that have this line's dish or price, and those after them that have no other price.
    fn clauses_about(&self, sentence: &str) -> String {
        let (name, mut is_about_it) = (stems(&self.dish), false);
        let about_it = sentence.split(", ").filter(|clause| {
            let has_the_price = numbers(clause).iter().any(|it| it.value == self.price.0);
            let has_a_price = pattern!(r"\p{Sc}|\d[\d.,]\d|\d\W*(?:$|each)").is_match(clause);
            is_about_it = has_the_price
                || stems(clause).iter().any(|it| name.contains(it))
                || is_about_it && !has_a_price;
            is_about_it
        });
        about_it.collect_vec().join(", ")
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
