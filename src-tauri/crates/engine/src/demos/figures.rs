//! Whether a number that a model passes on can be found in what it was told.

use std::collections::HashSet;

use rust_decimal::Decimal;

use crate::judge::mentions::{in_figures, numbers};
use crate::text::pattern;

pub struct Figures {
    found: HashSet<Decimal>,
    /// Not every sum in words can be read, so any whole number may be among them.
    has_words: bool,
}

impl Figures {
    pub fn of(text: &str) -> Self {
        // On a receipt, "2 120.00" is a count and a price, and not one number.
        let parted = text.replace(' ', "; ").replace(|sign: char| sign.is_alphabetic(), " ");
        // So is "Soup,2,12.00", which a spreadsheet has written.
        let rows = text.lines().filter(|line| pattern!(r"\p{L},\S").is_match(line));
        let cells: String = rows.map(|row| row.replace(',', "; ") + "\n").collect();
        // "Twelve fifty" is 12.50.
        let spoken = in_figures(text);
        let with_cents = pattern!(r"\b(\d+) (\d\d)\b").replace_all(&spoken, "$1.$2");
        let all = [text, &parted, &cells, &spoken, &with_cents].into_iter().flat_map(numbers);
        let words = pattern!(
            r"\b(?:five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|",
            r"sixty|seventy|eighty|ninety|hundred|thousand|grand)[ -](?:\w+ )?(?:dollars?|euros?|pounds?|bucks|per ?cent)",
            r"|\b(?:hundred|thousand|grand)\b",
        );
        Self { found: all.map(|it| it.value.abs()).collect(), has_words: words.is_match(text) }
    }

    pub fn has(&self, number: Decimal) -> bool {
        number.is_zero() || self.found.contains(&number) || self.has_words && number.is_integer()
    }

    /// Such as a budget that is raised by 200.
    pub fn has_two_that_make(&self, number: Decimal) -> bool {
        self.found.iter().any(|one| self.found.contains(&(number - one).abs()))
    }

    /// Also as a multiple, such as the price of three beers or the budget of two people.
    pub fn has_or_multiplies_to(
        &self,
        number: Decimal,
        counts: impl IntoIterator<Item = u32>,
    ) -> bool {
        let part = |count: u32| number.checked_div(count.into());
        self.has(number)
            || counts.into_iter().filter_map(part).any(|part| self.found.contains(&part))
    }
}

/// Whether `name` stands in `text` as a word of its own, in any case.
pub fn is_named(name: &str, text: &str) -> bool {
    let [name, text] =
        [name, text].map(|it| format!(" {} ", crate::judge::prose::words(it).join(" ")));
    text.contains(&name)
}

/// A rule that goes by the lack of some English words holds only for English.
pub fn is_english(text: &str) -> bool {
    pattern!(r"\b(?:the|and|had|from|with|want|for|to|paid|each|shared)\b").is_match(text)
}
