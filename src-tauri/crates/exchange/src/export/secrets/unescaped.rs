//! A text as a person would read it. JSON inside text has `\n` where that has a line, and a terminal's output has colours.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::pattern;

pub struct Unescaped<'a> {
    pub text: Cow<'a, str>,
    /// After each escape: the place in `text`, and how many bytes have been dropped by then.
    dropped: Vec<(usize, usize)>,
}

impl<'a> Unescaped<'a> {
    pub fn of(written: &'a str) -> Self {
        static ESCAPE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r#"\\+([nrt"])|(?:\x1b|\\+u001b)\[[0-9;]*[mK]"#));
        let (mut dropped, mut total) = (Vec::new(), 0);
        let text = ESCAPE.replace_all(written, |escape: &regex::Captures| {
            let meaning = match escape.get(1).map(|sign| sign.as_str()) {
                Some("n") => "\n",
                Some("r") => "\r",
                Some("t") => "\t",
                Some(_) => "\"",
                None => "",
            };
            total += escape[0].len() - meaning.len();
            dropped.push((escape.get_match().end() - total, total));
            meaning
        });
        Self { text, dropped }
    }

    /// Where a part of `text` stands in what was written.
    pub fn as_written(&self, part: Range<usize>) -> Range<usize> {
        let place = |at: usize| {
            let passed = self.dropped.partition_point(|(end, _)| *end <= at);
            at + passed.checked_sub(1).map_or(0, |last| self.dropped[last].1)
        };
        place(part.start)..place(part.end)
    }
}
