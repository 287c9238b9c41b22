//! Finds a receipt's lines by their dishes.

use itertools::Itertools;

use super::form::{Item, Receipt, in_cents};
use crate::demos::figures::is_named;
use crate::judge::prose::words;

impl Receipt {
    /// For a model, with the names by which it can correct each line.
    pub fn lines_in_words(&self) -> String {
        let line = |(item, name): (&Item, String)| {
            let times =
                if item.times > 1 { format!(" times {}", item.times) } else { String::new() };
            format!("{name} {}{times} ({})", in_cents(item.price.0), item.who.join(", "))
        };
        self.items.iter().zip(self.line_names()).map(line).join("; ")
    }

    /// A second line of the same dish is called `Beer #2`.
    pub fn line_names(&self) -> Vec<String> {
        let name = |(line, item): (usize, &Item)| {
            let is_same = |it: &&Item| it.dish.eq_ignore_ascii_case(&item.dish);
            match self.items[..line].iter().filter(is_same).count() {
                0 => item.dish.clone(),
                earlier => format!("{} #{}", item.dish, earlier + 1),
            }
        };
        self.items.iter().enumerate().map(name).collect()
    }

    /// Part of a name will do, if it fits only one line.
    pub fn line_called(&self, dish: &str) -> Result<usize, String> {
        let names = self.line_names();
        let exact = names.iter().position(|name| name.eq_ignore_ascii_case(dish.trim()));
        let only = |fits: &dyn Fn(&String) -> bool| names.iter().positions(fits).exactly_one().ok();
        let alike = || only(&|name| is_named(dish, name) || is_named(name, dish));
        let asked = stems(dish);
        let related = || only(&|name| stems(name).iter().any(|it| asked.contains(it)));
        exact.or_else(alike).or_else(related).ok_or_else(|| {
            format!("It is not clear which line \"{dish}\" is. The bill has {}.", names.join(", "))
        })
    }
}

/// The words by which people may call a dish, in the singular.
pub fn stems(dish: &str) -> Vec<String> {
    let is_telling = |word: &String| {
        word.chars().count() > 2 && !["and", "the", "with"].contains(&word.as_str())
    };
    let telling =
        words(dish).into_iter().filter(is_telling).filter(|it| it.starts_with(char::is_alphabetic));
    telling.map(|word| word.trim_end_matches('s').into()).collect()
}
