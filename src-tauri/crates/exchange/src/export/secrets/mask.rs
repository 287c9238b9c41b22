//! Replaces the secrets in one text.

use std::collections::BTreeMap;
use std::ops::Range;

use aho_corasick::AhoCorasick;

use super::SecretKind;
use super::find::secrets_in;
use super::rules::is_words;
use super::unescaped::Unescaped;

/// A field's name of up to this length is taken to be a name, and no secret.
pub const LONGEST_OWN_NAME: usize = 19;
/// A title holds 80 characters, so no more of a secret than that is left where one is cut.
const LONGEST_CUT: usize = 100;

pub struct Masks<'a> {
    /// By the secret. Each has a number, so that two addresses can still be told apart.
    all: BTreeMap<&'a str, String>,
    /// Those that are masked wherever they stand, and what finds them.
    strong: (Vec<&'a str>, AhoCorasick),
    /// Those that are masked only where they stand as a secret, as the password `postgres` is.
    weak: Vec<&'a str>,
    /// Each on one line, as a title would have it, with its mask.
    beginnings: BTreeMap<String, String>,
}

impl<'a> Masks<'a> {
    pub fn for_all(secrets: &'a BTreeMap<String, SecretKind>) -> Self {
        let word = |kind: &SecretKind| if *kind == SecretKind::Key { "key" } else { "address" };
        let mask = |((text, kind), number): ((&'a String, _), u32)| {
            (text.as_str(), format!("[{} {number}]", word(kind)))
        };
        let all: BTreeMap<_, _> = secrets.iter().zip(1..).map(mask).collect();
        let is_strong = |text: &&str| text.len() >= 7 && !is_words(text);
        let (strong, weak): (Vec<&str>, _) = all.keys().copied().partition(is_strong);
        let on_one_line = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
        Self {
            weak,
            beginnings: strong.iter().map(|text| (on_one_line(text), all[text].clone())).collect(),
            strong: (strong.clone(), AhoCorasick::new(strong).expect("they fit in memory")),
            all,
        }
    }

    /// `name` is that of the field which holds it.
    pub fn applied_to(&self, name: &str, written: &str) -> String {
        let plain = Unescaped::of(written);
        let (texts, finder) = &self.strong;
        let anywhere = finder.find_overlapping_iter(&*plain.text);
        let anywhere = anywhere.map(|found| (found.range(), &self.all[texts[found.pattern()]]));
        let has_a_weak_one = self.weak.iter().any(|it| plain.text.contains(it));
        let in_place = if has_a_weak_one { secrets_in(name, &plain.text) } else { Vec::new() };
        let in_place = in_place
            .into_iter()
            .filter_map(|(place, _)| Some((place.clone(), self.all.get(&plain.text[place])?)));
        let mut found =
            Vec::from_iter(anywhere.chain(in_place).chain(self.cut_off_in(&plain.text)));
        found.sort_by_key(|(place, _)| (place.start, usize::MAX - place.end));

        let (mut masked, mut done) = (String::new(), 0);
        for (place, mask) in found {
            let place = plain.as_written(place);
            if place.start >= done {
                masked.extend([&written[done..place.start], mask]);
            }
            done = done.max(place.end);
        }
        masked + &written[done..]
    }

    /// The beginnings of secrets that stand before an ellipsis, where a text was shortened.
    fn cut_off_in(&self, text: &str) -> Vec<(Range<usize>, &String)> {
        let beginning_before = |end: usize| {
            let earliest = text.ceil_char_boundary(end.saturating_sub(LONGEST_CUT));
            let starts = text[earliest..end].char_indices().map(|(at, _)| earliest + at);
            let starts_a_word = |at: &usize| !text[..*at].ends_with(char::is_alphanumeric);
            starts.filter(|at| end - at >= 4).filter(starts_a_word).find_map(|at| {
                let (secret, mask) = self.beginnings.range(text[at..end].to_owned()..).next()?;
                secret.starts_with(&text[at..end]).then_some((at..end, mask))
            })
        };
        let ends = text.match_indices('…').chain(text.match_indices("..."));
        ends.filter_map(|(end, _)| beginning_before(end)).collect()
    }
}
