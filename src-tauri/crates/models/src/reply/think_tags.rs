//! Some models write their reasoning into the text, between `<think>` tags. This keeps the
//! two apart while they stream. A tag may be split over chunks, and the first may be missing.

use crate::{Progress, Report};

const OPEN: &str = "<think>";
const CLOSE: &str = "</think>";

#[derive(Default)]
pub struct ThinkTags {
    raw: String,
    /// Where the reasoning ends.
    close_at: Option<usize>,
    has_seen_close: bool,
    reported_thought: usize,
    reported_text: usize,
}

impl ThinkTags {
    pub fn add(&mut self, more: &str, report: Report) {
        let from = self.raw.floor_char_boundary(self.raw.len().saturating_sub(CLOSE.len()));
        self.raw.push_str(more);
        if let Some(at) = self.raw[from..].find(CLOSE).filter(|_| !self.has_seen_close) {
            self.has_seen_close = true;
            self.close_at = Some(from + at).filter(|&at| is_reasoning(&self.raw[..at]));
            if self.close_at.is_some() && std::mem::take(&mut self.reported_text) > 0 {
                report(Progress::TextWithdrawn);
            }
        }

        let (thought, text) = self.split(without_possible_tag);
        if let Some(fresh) = thought.get(self.reported_thought..).filter(|fresh| !fresh.is_empty())
        {
            report(Progress::Reasoning(fresh.into()));
        }
        if let Some(fresh) = text.get(self.reported_text..).filter(|fresh| !fresh.is_empty()) {
            report(Progress::Text(fresh.into()));
        }
        (self.reported_thought, self.reported_text) = (thought.len(), text.len());
    }

    /// The reasoning and the text, once no more will come.
    pub fn whole(&self) -> (&str, &str) {
        self.split(|text| text)
    }

    pub fn len(&self) -> usize {
        self.raw.len()
    }

    pub fn is_empty(&self) -> bool {
        self.raw.is_empty()
    }

    fn split(&self, settled: fn(&str) -> &str) -> (&str, &str) {
        match (self.close_at, self.raw.trim_start().strip_prefix(OPEN)) {
            (Some(at), _) => {
                let thought = self.raw[..at].trim();
                let text = &self.raw[at + CLOSE.len()..];
                (thought.strip_prefix(OPEN).unwrap_or(thought).trim(), text.trim())
            }
            (None, Some(thought)) => (settled(thought).trim(), ""),
            (None, None) => ("", settled(&self.raw)),
        }
    }
}

/// Whether the text before a closing tag is reasoning, and not JSON or prose that mentions the tag.
fn is_reasoning(before: &str) -> bool {
    let before = before.trim_start();
    before.starts_with(OPEN)
        || !(before.starts_with('{')
            || before.contains(OPEN)
            || ["`", " \"", " '"].iter().any(|quote| before.ends_with(quote)))
}

/// Holds back an end that the next chunk could make into a tag.
fn without_possible_tag(text: &str) -> &str {
    if OPEN.starts_with(text.trim_start()) {
        return "";
    }
    (1..CLOSE.len()).find_map(|length| text.strip_suffix(&CLOSE[..length])).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use passlight_trace::lock;

    use super::*;

    #[test]
    fn reasoning_is_kept_apart_wherever_the_chunks_are_cut() {
        let cases = [
            ("\n<think>\n5 < 6 €\n</think>\n\nYes", "5 < 6 €", "Yes"),
            ("So 5.\n</think>\n\nFive", "So 5.", "Five"),
            ("Say \"five\"</think>Five", "Say \"five\"", "Five"),
            ("<think>Cut off", "Cut off", ""),
            (" <b>Plain</b> ", "", " <b>Plain</b> "),
            ("Use <think> and </think>.", "", "Use <think> and </think>."),
            ("End with `</think>`.", "", "End with `</think>`."),
            ("{\"tag\": \"a </think>\"}", "", "{\"tag\": \"a </think>\"}"),
        ];
        for (raw, thought, text) in cases {
            let characters: Vec<char> = raw.chars().collect();
            for size in 1..=characters.len() {
                let (mut tags, shown) =
                    (ThinkTags::default(), Mutex::<(String, String)>::default());
                let report = |progress| match progress {
                    Progress::Reasoning(more) => lock(&shown).0 += &more,
                    Progress::Text(more) => lock(&shown).1 += &more,
                    _ => lock(&shown).1.clear(),
                };
                characters
                    .chunks(size)
                    .for_each(|chunk| tags.add(&String::from_iter(chunk), &report));
                assert_eq!(tags.whole(), (thought, text));
                assert_eq!(*lock(&shown), (thought.into(), text.into()), "{raw:?} by {size}");
            }
        }
    }

    #[test]
    fn what_was_held_back_is_part_of_the_whole() {
        let mut tags = ThinkTags::default();
        tags.add("1 </th", &|_| {});
        assert_eq!(tags.whole(), ("", "1 </th"));
    }
}
