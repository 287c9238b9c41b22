//! Reads the lines of a pasted receipt. They are trusted only if they add up to its total.

use serde_json::json;

use crate::demos::receipt::form::{Item, Receipt};
use crate::judge::mentions::numbers;
use crate::keeper::Doubt;
use crate::text::money::Amount;
use crate::text::pattern;

/// As in the tool's schema.
const MOST_LINES: usize = 200;

impl Receipt {
    /// For a copy that has lost a line, gained one, or has a wrong price.
    pub(super) fn as_printed(&self, prompt: &str) -> Option<Doubt> {
        self.mismatch_with(prompt)?;
        let is_the_foot = |line: &&str| pattern!(r"total|amount due|balance").is_match(line);
        let lines = prompt.lines().take_while(|line| !is_the_foot(line)).filter_map(priced_line);
        let with_eaters = |(dish, price): (&str, Amount)| {
            let by_price = || self.items.iter().find(|it| it.cost() == price.0);
            let copy = self.line_called(dish).ok().map(|line| &self.items[line]).or_else(by_price);
            let who = copy.map(|it| it.who.clone()).unwrap_or_default();
            Item { dish: dish.into(), price, times: 1, who }
        };
        let items = lines.take(MOST_LINES).map(with_eaters).collect();
        let printed = Self { items, ..self.clone() };
        let why = "The receipt's own lines add up to its total, and the copy does not.".into();
        (!printed.items.is_empty() && printed.mismatch_with(prompt).is_none())
            .then(|| Doubt::Correct { argument: "items", value: json!(printed.items), why })
    }
}

/// The dish and the last amount of a line such as `2 x Cola @ 3.00  6.00`.
fn priced_line(line: &str) -> Option<(&str, Amount)> {
    let is_no_dish = pattern!(
        r"\b(?:tax|vat|gst|tip|gratuity|service|discount|coupon|voucher|off)\b|%|-[$€£]?\d+[.,]\d\d\W*$"
    );
    let parts = pattern!(
        r"^\s*(?<dish>.*?\p{L}.*?)(?:\s*@.*?)?[\s.:=-]+[$€£]?(?<price>\d[\d,]*[.,]\d\d)\s*[€$£]?\s*$"
    );
    let parts = parts.captures(line).filter(|_| !is_no_dish.is_match(line))?;
    Some((parts.name("dish")?.as_str(), Amount(numbers(&parts["price"]).first()?.value)))
}
