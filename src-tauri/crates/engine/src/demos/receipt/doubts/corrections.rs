//! The slips in a change to the bill. A small model tends to change more than it was asked to.

use itertools::Itertools;
use rust_decimal::Decimal;
use serde_json::{Value, json};

use super::AGAIN;
use crate::demos::figures::Figures;
use crate::demos::receipt::change::Change;
use crate::demos::receipt::form::Receipt;
use crate::demos::receipt::note::{Note, sentences_and_lines};
use crate::judge::mentions::{in_figures, numbers};
use crate::keeper::Doubt;
use crate::text::money::Amount;
use crate::text::pattern;

impl Change {
    /// A line that is removed, though the user has said nothing of removing.
    pub(super) fn unasked_removal(&self, earlier: &Receipt, said: &str) -> Option<Doubt> {
        let [removed] = self.remove.as_slice() else { return None };
        let line = earlier.line_called(removed).ok()?;
        let dish = &earlier.items[line].dish;
        let mut corrected =
            self.who_had.iter().map(|it| &it.dish).chain(self.prices.iter().map(|it| &it.dish));
        let of_removing = pattern!(
            r"remov|delet|\bo(?:ff|ut)\b|drop|scratch|cancel|free|house|refund|never|charge"
        );
        if of_removing.is_match(said) {
            return None;
        }
        if corrected.any(|dish| earlier.line_called(dish) == Ok(line)) {
            let why = format!("The user has corrected the {dish}, so it stays.");
            return Some(Doubt::Correct { argument: "remove", value: json!([]), why });
        }
        let asked = format!(
            "{AGAIN} If the {dish} is still on the bill, say under \"who_had\" who had it."
        );
        pattern!(
            r"\b(?:(?:all|just|only) (?:me|mine|his|hers)|too|also|as well|shared?|split|between)\b"
        )
        .is_match(said)
        .then_some(Doubt::Query(asked))
    }

    /// "The soup was 7, not 6".
    pub(super) fn wrong_price(&self, earlier: &Receipt, after: &Receipt, said: &str) -> Vec<Doubt> {
        let plainly = pattern!(
            r"^(?:[^,]+, )?(?:the |my |\w+['’]s )?(?<dish>[\p{L} '’-]+?) (?:was|were|is|are|cost|should be) (?:actually |really |only )?",
            r"\p{Sc}?(?<price>\d+(?:[.,]\d\d)?)(?<each> each)?(?:,? not \p{Sc}?[\d.,]+)?(?:, [\p{L} '’]+)?$",
        );
        let read = || {
            let sentence = sentences_and_lines(said).filter(|it| pattern!(r"\d").is_match(it));
            let found = plainly.captures(sentence.exactly_one().ok()?)?;
            let note = Note::read(said, earlier);
            let line = note.lines_in(said).into_iter().exactly_one().ok()?;
            let (item, price) = (&earlier.items[line], numbers(&found["price"]).first()?.value);
            let is_as_copied = (item.times > 1) == found.name("each").is_some();
            let is_set = after.items.len() == earlier.items.len()
                && after.items[line].cost() == price * Decimal::from(item.times);
            let is_of_a_charge = pattern!(
                r"discount|coupon|voucher|\boff\b|tax|tip|another|second|extra|other|forg[eo]t"
            )
            .is_match(said);
            (note.lines_in(&found["dish"]) == [line] && is_as_copied && !is_set && !is_of_a_charge)
                .then_some((line, price))
        };
        let Some((line, price)) = read() else { return Vec::new() };
        let prices = json!([{"dish": earlier.line_names()[line], "price": Amount(price)}]);
        self.instead("prices", prices, "The user has only given another price.")
    }

    /// "Ken had 3 beers, not 2", where the bill has the price of one.
    pub(super) fn wrong_count(&self, earlier: &Receipt, after: &Receipt, said: &str) -> Vec<Doubt> {
        let plainly = pattern!(
            r"^(?:\w+, )?(?<who>\w+) (?<actually>actually )?(?:had|was|were) (?<count>\d{1,2}) [\p{L} ]+?(?:,? not (?<old>\d+))?\W*$"
        );
        let read = || {
            let said = &*in_figures(said);
            let (found, note) = (plainly.captures(said)?, Note::read(said, earlier));
            let line = note.lines_in(said).into_iter().exactly_one().ok()?;
            let (item, count) = (&earlier.items[line], found["count"].parse::<u32>().ok()?);
            let is_of_the_whole_line = pattern!(r"^(?:it|there|we)$").is_match(&found["who"])
                || note.people_in(&found["who"]).into_iter().eq(item.portions(&note).into_keys());
            let is_a_correction = found.name("actually").or(found.name("old")).is_some()
                && !pattern!(r"\b(?:more|extra|other|too|well)\b").is_match(said);
            let is_set = after.sums().items - earlier.sums().items
                == item.price.0 * (Decimal::from(count) - Decimal::from(item.times));
            (item.times > 1 && count > 0 && is_of_the_whole_line && is_a_correction && !is_set)
                .then(|| json!([{"dish": earlier.line_names()[line], "times": count}]))
        };
        let why = "The user has only given another quantity.";
        read().map(|prices| self.instead("prices", prices, why)).unwrap_or_default()
    }

    /// Sets one way to change the lines, and takes back the lines that are added, removed or priced.
    pub(super) fn instead(&self, argument: &'static str, value: Value, why: &str) -> Vec<Doubt> {
        let others = [
            ("new_dishes", self.new_dishes.len()),
            ("remove", self.remove.len()),
            ("prices", self.prices.len()),
        ];
        let others =
            others.into_iter().filter(|(other, entries)| *other != argument && *entries > 0);
        let all =
            [(argument, value)].into_iter().chain(others.map(|(other, _)| (other, json!([]))));
        all.map(|(argument, value)| Doubt::Correct { argument, value, why: why.into() }).collect()
    }

    /// A charge that is set beside the change that was asked for, though the user has not spoken of it.
    pub(super) fn unasked_charge(earlier: &Receipt, after: &Receipt, said: &str) -> Option<Doubt> {
        let (discount, tax, tip) = (&earlier.discount, &earlier.tax, &earlier.tip);
        let as_before = [
            Receipt { discount: discount.clone(), ..after.clone() },
            Receipt { tax: tax.clone(), ..after.clone() },
            Receipt { tip: tip.clone(), ..after.clone() },
        ];
        let labels = [
            pattern!(r"discount|coupon|voucher|promo|deal|% off|reduc"),
            pattern!(r"tax|vat|gst"),
            pattern!(r"tip|service|gratuity|waiter|waitress|server"),
        ];
        let is_kept = |it: &&str| {
            pattern!(r"\b(?:stays?|remains?|unchanged|same|as before)\b").is_match(it)
                && !pattern!(r"\d").is_match(it)
        };
        let changing = sentences_and_lines(said)
            .flat_map(|it| it.split(", "))
            .filter(|it| !is_kept(it))
            .join(". ");
        let figures = Figures::of(said);
        let charges = earlier.charges().into_iter().zip(after.charges());
        itertools::izip!(charges, labels, as_before).find_map(
            |(((argument, old), (_, new)), label, rest)| {
                let is_given = !new.figure().is_zero() && figures.has(new.figure());
                let why = format!("The user has not changed the {argument}.");
                (old != new && rest != *earlier && !is_given && !label.is_match(&changing))
                    .then(|| Doubt::Correct { argument, value: json!(old), why })
            },
        )
    }
}
