//! Reads the rows of a pasted receipt. They are trusted only as far as they add up to its totals.

use itertools::Itertools;
use regex::Regex;
use rust_decimal::Decimal;
use serde_json::json;

use crate::demos::receipt::form::{Item, Receipt, Sums, is_within_a_cent};
use crate::demos::receipt::note::sentences_and_lines;
use crate::judge::mentions::numbers;
use crate::keeper::Doubt;
use crate::text::money::Amount;
use crate::text::pattern;

/// As in the tool's schema.
const MOST_LINES: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Dish,
    Discount,
    Tax,
    Tip,
    Total,
}

/// A line that ends in an amount, such as `2 x Cola @ 3.00  6.00`.
struct Row<'a> {
    kind: Kind,
    label: &'a str,
    amount: Decimal,
}

impl Receipt {
    /// For a copy that has lost a line, gained one, or has a wrong price.
    pub(super) fn as_printed(&self, prompt: &str) -> Option<Doubt> {
        self.mismatch_with(prompt).filter(|_| !is_overruled(prompt))?;
        let rows = rows_in(prompt);
        let dishes = dishes_among(&rows)?;
        let item = |row: &&Row| {
            let by_price = || self.items.iter().find(|it| it.cost() == row.amount);
            match self.line_called(row.label).ok().map(|line| &self.items[line]).or_else(by_price) {
                Some(copy) if copy.cost() == row.amount => copy.clone(),
                copy => {
                    let who = copy.map(|it| it.who.clone()).unwrap_or_default();
                    Item { dish: row.label.into(), price: Amount(row.amount), times: 1, who }
                }
            }
        };
        let value = json!(dishes.iter().map(item).collect_vec());
        let why = "The receipt's own lines add up to its total, and the copy does not.".into();
        let is_as_printed = self.sums().items == dishes.iter().map(|it| it.amount).sum();
        (!is_as_printed).then_some(Doubt::Correct { argument: "items", value, why })
    }

    /// A charge that differs from the printed one, and of which the user says nothing.
    pub(super) fn misprinted_charge(&self, prompt: &str) -> Option<Doubt> {
        self.mismatch_with(prompt).filter(|_| !is_overruled(prompt))?;
        let rows = rows_in(prompt);
        let rows = &rows[..=rows.iter().rposition(|it| it.kind == Kind::Total)?];
        let (printed, copied) = (sums_of(&dishes_among(rows)?, rows), self.sums());
        let charges = [
            ("discount", Kind::Discount, printed.discount, copied.discount),
            ("tax", Kind::Tax, printed.tax, copied.tax),
            ("tip", Kind::Tip, printed.tip, copied.tip),
        ];
        let (argument, _, amount, _) =
            charges.into_iter().find(|(name, kind, printed, copied)| {
                let is_only_printed =
                    mentions_of(name, prompt) == rows.iter().filter(|it| it.kind == *kind).count();
                !is_within_a_cent(*printed, *copied) && is_only_printed
            })?;
        let why = format!("The receipt adds up with its own {argument}.");
        is_within_a_cent(printed.total(), rows.last()?.amount).then(|| Doubt::Correct {
            argument,
            value: json!(Amount(amount)),
            why,
        })
    }
}

/// Whether the user says that a line is not to be paid as it is printed.
pub fn is_overruled(prompt: &str) -> bool {
    let of_a_change = pattern!(
        r"\b(?:ignore|remove[d]?|refund\w*|waived?|comped|knocked|on the house|instead|should (?:be|have been)|half price|",
        r"(?:take|took|taken|struck|scratch\w*|cross\w*) (?:\w+ ){0,3}o(?:ff|ut)|never (?:came|arrived)|n['’]t charge)\b",
    );
    sentences_and_lines(prompt)
        .any(|it| of_a_change.is_match(it) && !pattern!(r"total|add up").is_match(it))
}

/// Which of the form's charges these words speak of.
pub fn charge_called(words: &str) -> Option<&'static str> {
    match kind_of(words) {
        Kind::Discount => Some("discount"),
        Kind::Tax => Some("tax"),
        Kind::Tip => Some("tip"),
        Kind::Dish | Kind::Total => None,
    }
}

/// How many lines and sentences speak of that charge.
pub fn mentions_of(charge: &str, prompt: &str) -> usize {
    let label = labels().into_iter().find(|(kind, _)| *kind == kind_of(charge));
    let sentences = || sentences_and_lines(prompt);
    label.map_or(0, |(_, words)| sentences().filter(|it| words.is_match(it)).count())
}

/// The last rows above the first total that come to it. Those before them are the heading, such as `Table 7`.
fn dishes_among<'a>(rows: &'a [Row<'a>]) -> Option<Vec<&'a Row<'a>>> {
    let foot = rows.iter().position(|it| it.kind == Kind::Total)?;
    let (above, total) = (&rows[foot.saturating_sub(MOST_LINES)..foot], rows[foot].amount);
    let dishes = above.iter().filter(|it| it.kind == Kind::Dish).collect_vec();
    let adds_up = |dishes: &&[&Row]| {
        let sums = sums_of(dishes, above);
        is_within_a_cent(sums.items, total) || is_within_a_cent(sums.total(), total)
    };
    let has_cents = |row: &&Row| row.amount.scale() == 2;
    let headings = dishes.iter().take_while(|it| !has_cents(it)).count();
    (0..=headings)
        .map(|first| &dishes[first..])
        .find(adds_up)
        .filter(|it| it.len() > 1)
        .map(Vec::from)
}

fn sums_of(dishes: &[&Row], rows: &[Row]) -> Sums {
    let sum = |kind| rows.iter().filter(|it| it.kind == kind).map(|it| it.amount).sum();
    let items = dishes.iter().map(|it| it.amount).sum();
    Sums { items, discount: sum(Kind::Discount), tax: sum(Kind::Tax), tip: sum(Kind::Tip) }
}

fn rows_in(prompt: &str) -> Vec<Row<'_>> {
    let amount = pattern!(
        r"(?:^|[\s.:=|—-]|\p{Sc}|\s\p{L}{1,3})(?<amount>\d+(?:[.,]\d+)*) ?(?:\p{Sc}|\p{L}{1,3})?[\s|]*$"
    );
    let label = pattern!(r"^[\s|*-]*(?<label>.*?\p{L}.*?)(?:\s*@.*|\s{2}.*|[^\p{L})]*)$");
    let lines = [""].into_iter().chain(prompt.lines()).tuple_windows();
    let rows = lines.filter_map(|(above, line): (&str, &str)| {
        let found = amount.captures(line)?;
        let words = &line[..found.get_match().start()];
        // A till may print the dish on one line, and its quantity and price on the next.
        let words = if words.contains(char::is_alphabetic) { words } else { above };
        let label = label.captures(words)?.name("label")?.as_str();
        Some(Row { kind: kind_of(line), label, amount: numbers(&found["amount"]).first()?.value })
    });
    rows.collect()
}

fn kind_of(line: &str) -> Kind {
    labels()
        .into_iter()
        .find(|(_, words)| words.is_match(line))
        .map_or(Kind::Dish, |(kind, _)| kind)
}

fn labels() -> [(Kind, &'static Regex); 4] {
    [
        (Kind::Total, pattern!(r"total|amount due|balance|\bsum(?:me|a)\b")),
        (
            Kind::Discount,
            pattern!(r"\b(?:discount|coupon|voucher|promo|off)\b|\s-\p{Sc}?\d+[.,]\d\d\W*$"),
        ),
        (Kind::Tip, pattern!(r"\b(?:tip|tipping|gratuity|service|svc)\b")),
        (Kind::Tax, pattern!(r"\b(?:tax|vat|[ghpqs]st|iva|mwst)\b")),
    ]
}
