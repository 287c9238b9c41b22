//! Names and amounts that the user has not given.

use itertools::Itertools;
use serde_json::json;

use super::printed::mentions_of;
use crate::demos::figures::{Figures, is_english, is_named};
use crate::demos::receipt::form::{Charge, Item, Receipt, in_cents, is_the_user};
use crate::demos::receipt::note::Note;
use crate::judge::mentions::{in_figures, numbers};
use crate::keeper::{Doubt, Heard};
use crate::text::pattern;

impl Receipt {
    /// A line whose price the user has not given, while every price that they have given is in the copy.
    pub(super) fn surplus_line(&self, words: &str) -> Option<Doubt> {
        let known = Figures::of(words);
        let is_given =
            |item: &&Item| item.has_a_price_among(&known, 12) && !self.is_the_occasion(item, words);
        let given = self.items.iter().filter(is_given).collect_vec();
        let used = given.iter().flat_map(|it| [it.price.0, it.cost(), it.quantity().into()]);
        let used = used
            .chain(self.charges().map(|(_, charge)| charge.figure()))
            .chain([self.people.len().into()])
            .collect_vec();
        let is_all_used =
            numbers(&in_figures(words)).iter().all(|it| used.contains(&it.value.abs()));
        let surplus = self.items.iter().filter(|it| !is_given(it)).exactly_one().ok()?;
        // A dish that somebody had, and whose price is missing, has to be asked about.
        let rest = Self { items: given.into_iter().cloned().collect(), ..self.clone() };
        let why = format!("The user has given no line {}.", surplus.dish);
        (is_all_used && Note::read(words, &rest).is_plain() && rest.items.len() > 1)
            .then(|| Doubt::Correct { argument: "items", value: json!(rest.items), why })
    }

    /// The sushi of "Sushi with Ana", to which a model has given another line's price.
    fn is_the_occasion(&self, item: &Item, words: &str) -> bool {
        let opening = pattern!(r"^\s*([\p{L} ]+?) (?:with|w/?) ").captures(words);
        let mentions = || numbers(words).iter().filter(|it| it.value == item.price.0).count();
        opening.is_some_and(|it| {
            is_named(&item.dish, &it[1]) && !is_named(&item.dish, &words[it[0].len()..])
        }) && self.items.iter().filter(|it| it.price == item.price).count() > mentions()
    }

    pub(super) fn made_up_line(&self, heard: &Heard) -> Option<String> {
        let (known, words) = (Figures::of(&heard.known()), heard.from_user.as_str());
        let is_a_stand_in = |name: &str| {
            is_the_user(name) || pattern!(r"^(?:person|friend|guest) ?\d+$").is_match(name)
        };
        if let Some(name) = self.names().find(|name| {
            !is_a_stand_in(name) && !is_named(name, words) && !is_named(&format!("{name}s"), words)
        }) {
            return Some(format!("Nobody called {name} was mentioned. Who had what?"));
        }
        let is_known = |item: &&Item| item.has_a_price_among(&known, item.who.len().max(4) as u32);
        let item = self.items.iter().find(|item| !is_known(item))?;
        Some(format!(
            "The price of {} for {} is not in the bill. Please check that line.",
            in_cents(item.price.0),
            item.dish
        ))
    }

    /// A tip of which the user has given neither the amount nor a hint.
    pub(super) fn surplus_tip(&self, words: &str) -> Option<Doubt> {
        let hint = pattern!(
            r"\b(?:leav|left|round|add|extra|change|gave|g[ie]ve|threw|make it|waite|serve|staff)|\bon top"
        );
        let is_unsaid =
            !Figures::of(words).has(self.tip.figure()) && mentions_of("tip", words) == 0;
        let why = "The user has said nothing of a tip.".into();
        (is_unsaid && is_english(words) && !hint.is_match(words)).then_some(Doubt::Correct {
            argument: "tip",
            value: json!(0),
            why,
        })
    }

    pub(super) fn made_up_charge(&self, heard: &Heard) -> Option<String> {
        let known = Figures::of(&heard.known());
        let is_made_up = |(_, charge): &(_, &Charge)| !known.has(charge.figure());
        let (name, charge) = self.charges().into_iter().find(is_made_up)?;
        Some(format!(
            "A {name} of {} is not in the bill. Please check the {name}.",
            charge.figure().normalize()
        ))
    }
}

impl Item {
    /// A model may give the price of several portions where the user gave that of one.
    fn has_a_price_among(&self, known: &Figures, most_portions: u32) -> bool {
        known.has_or_multiplies_to(self.price.0.abs(), 2..=most_portions) || known.has(self.cost())
    }
}
