//! Cuts a reply into what can be read one piece at a time: its marked answer, sentences and words.

use std::ops::Range;

use regex::Captures;
use serde_json::Value;

use crate::text::json::{first_json_object, in_words};
use crate::text::pattern;

/// What a reply sets apart as its final answer: a line that begins with `Answer:`, a `\boxed{}`,
/// an `<answer>` tag or a JSON field. One that the reply takes back afterwards does not count.
pub fn marked_answer(reply: &str) -> Option<String> {
    if let Ok(fields) = first_json_object(reply)
        && let Some(answer) = ["final_answer", "answer"].iter().find_map(|name| fields.get(*name))
    {
        return Some(in_words(answer)).filter(|_| *answer != Value::Null);
    }
    let mark = pattern!(
        r"(?m)(?:^|[.!]\s)[\W_]*?(?:(?:the |my )?(?:final|short) )?answer[*_ ]*(?:(?::|[=→]|[–—-] )[*_]*|$)\s*",
        r"(?<line>(?:(?:[-*•]|\d+[.)]) .*\n?)+|\$\$\s*.*|\\\[\s*.*|.+)",
        r"|\\boxed\{(?<boxed>(?:[^{}]|\{[^{}]*\})*)\}|<answer>(?<tagged>(?s:.*?))</answer>",
    );
    let last = mark.captures_iter(reply).last()?;
    let answer = ["line", "boxed", "tagged"].iter().find_map(|name| last.name(name))?;
    // Working that is boxed step by step marks no one answer.
    let boxes = reply.matches(r"\boxed").count();
    let is_one_of_many = last.name("boxed").is_some() && boxes > 1;
    let is_taken_back = last_correction(&reply[answer.end()..]).is_some();
    (!is_one_of_many && !is_taken_back).then(|| answer.as_str().trim().into())
}

/// "Answer:" may also head a long reply. That marks nothing, if the right answer comes only later.
pub fn marked_answer_about(reply: &str, has_it: impl Fn(&str) -> bool) -> Option<String> {
    let comes_later =
        |marked: &str| reply.rsplit_once(marked).is_some_and(|(_, rest)| has_it(rest));
    marked_answer(reply).filter(|marked| has_it(marked) || !comes_later(marked))
}

/// Where a reply last says that what came before is wrong.
pub fn last_correction(text: &str) -> Option<usize> {
    let correction = pattern!(
        r"(?:^|[.!?,\n—]\s*)(?:but |actually, |oh,? |hmm,? |no,? )?(?:wait|hold on|oops|sorry|correction|scratch that)\s*[,.!:—…-]",
        r"|\b(?:let me (?:re-?calculate|re-?do|correct)|I made (?:a|an) (?:mistake|error)|my mistake",
        r"|on second thought|I meant?\b|make that)|[.!]\s+no, it(?:'s| is) \$?\d",
    );
    correction.find_iter(text).last().map(|found| found.start())
}

/// The last sentence that asks something, or else all of the prompt.
pub fn question_in(prompt: &str) -> &str {
    pattern!(r"[^.!?:\n]*\?").find_iter(prompt).last().map_or(prompt, |question| question.as_str())
}

/// A reply without Markdown and LaTeX, and the places that were in bold.
pub struct Prose {
    pub text: String,
    bold: Vec<Range<usize>>,
}

impl Prose {
    pub fn of(reply: &str) -> Self {
        let text = tables_as_lines(reply).replace("{,}", ",").replace('’', "'").replace('\r', "");
        let text = pattern!(r"\\(?:text|mathrm)\{([^{}]*)\}").replace_all(&text, "$1");
        let text = pattern!(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}").replace_all(&text, "$1 / $2");
        let text = pattern!(r"\\(?:boxed|mathbf|textbf)\{([^{}]*)\}").replace_all(&text, "**$1**");
        let text = pattern!(r"\\(?:times|cdot|div)").replace_all(&text, "×");
        let text = text
            .replace(r"\approx", "≈")
            .replace("$$", "")
            .replace("__", "**")
            .replace(" per cent", "%");
        let text = pattern!(r"`|\\[()\[\]]|\\[,;!]?").replace_all(&text, "");
        let in_figures = |parts: &Captures| format!("${}.{:0>2}", &parts[1], &parts[2]);
        let text = pattern!(r"([0-9][0-9,]*) dollars,? (?:and )?([0-9]{1,2})\b(?: cents?)?")
            .replace_all(&text, in_figures);

        let text = pattern!(r"([0-9])(?: and a half\b| ?½)").replace_all(&text, "$1.5");
        // Where the currency comes last, a point before three digits marks thousands.
        let text = pattern!(r"\b([1-9][0-9]{0,2})\.([0-9]{3})( ?(?:[$€]|USD|EUR))")
            .replace_all(&text, "$1$2$3");

        let mut prose = Self { text: String::new(), bold: Vec::new() };
        for (place, part) in text.split("**").enumerate() {
            let start = prose.text.len();
            prose.text += part;
            prose.bold.extend((place % 2 == 1).then_some(start..prose.text.len()));
        }
        prose
    }

    pub fn bold_parts(&self) -> impl Iterator<Item = &str> {
        self.bold.iter().map(|range| &self.text[range.clone()])
    }

    pub fn is_bold(&self, at: usize) -> bool {
        let next = self.bold.partition_point(|range| range.end <= at);
        self.bold.get(next).is_some_and(|range| range.contains(&at))
    }

    /// A line that ends in a colon belongs with the next, unless a list follows.
    pub fn sentences(&self) -> Vec<Range<usize>> {
        let end = pattern!(r"[.!?;。][)\x22]?\s|[^:\s][ \t]*\n|:[ \t]*\n\s*(?<item>[-*•] |\d+\. )");
        let ends = end
            .captures_iter(&self.text)
            .map(|found| found.name("item").map_or(found.get_match().end(), |item| item.start()));
        let mut start = 0;
        ends.chain([self.text.len()]).map(|end| std::mem::replace(&mut start, end)..end).collect()
    }
}

/// Each cell becomes a line of its own, such as `- Dinner Per person: $72`.
fn tables_as_lines(reply: &str) -> String {
    let (mut text, mut headings) = (String::new(), Vec::new());
    for line in reply.lines() {
        let cells: Vec<&str> = line.trim().trim_matches('|').split('|').map(str::trim).collect();
        let has_a_number = |cell: &&str| pattern!(r"^\W*\d[^%]*$").is_match(cell);
        if !line.trim_start().starts_with('|') {
            headings.clear();
            text.extend([line, "\n"]);
        } else if headings.is_empty() && !cells.iter().any(has_a_number) {
            headings = cells;
        } else if !pattern!(r"^[\s|:-]*$").is_match(line) {
            let row = cells.first().filter(|cell| !has_a_number(cell) && cells.len() > 1);
            for (place, cell) in cells.iter().enumerate().skip(row.iter().len()) {
                let heading = headings.get(place).unwrap_or(&"");
                text += &format!("- {} {heading}: {cell}\n", row.unwrap_or(&""));
            }
        }
    }
    text
}

/// The text of each line that has a bullet or a number.
pub fn listed_in(text: &str) -> impl Iterator<Item = &str> {
    let lines = pattern!(r"(?m)^\s*(?:[-*•]|\d+[.)]) +(.*)$").captures_iter(text);
    lines.filter_map(|line| Some(line.get(1)?.as_str()))
}

/// The parts of a sentence between its commas and joining words.
pub fn clauses(sentence: &str) -> impl Iterator<Item = &str> {
    let joint = pattern!(
        r"[,;()—–]| - |\b(?:so|because|since|therefore|which|who|when|but|while|although)\b"
    );
    joint.split(sentence).filter(|clause| clause.contains(char::is_alphanumeric))
}

pub type Words = [String];

/// Without capitals, accents or punctuation.
pub fn words(text: &str) -> Vec<String> {
    use unicode_normalization::UnicodeNormalization;
    let is_accent = |sign: &char| ('\u{300}'..='\u{36f}').contains(sign);
    let text: String = text.to_lowercase().nfkd().filter(|sign| !is_accent(sign)).nfc().collect();
    // Chinese and Japanese have no spaces, so each sign counts as a word.
    let word = pattern!(
        r"[\p{Han}\p{Hiragana}\p{Katakana}]|(?:\B-)?\d+(?:[.,:]\d+)*|[\p{L}\p{M}--\p{Han}\p{Hiragana}\p{Katakana}]+(?:'t|\+\+|#)?"
    );
    word.find_iter(&text.replace('’', "'")).map(|word| word.as_str().into()).collect()
}

/// Whatever its ending, so that "produced" is among the words of "What produces it?".
pub fn is_among(word: &str, words: &Words) -> bool {
    let stem =
        |word: &str| pattern!(r"(\w{3}?)(?:e|es|ed|s|ing)$").replace(word, "$1").into_owned();
    words.iter().any(|each| {
        each == word || each.starts_with(word.get(..3).unwrap_or(word)) && stem(each) == stem(word)
    })
}

/// The last sentence, from where it draws its conclusion.
pub fn conclusion_of(reply: &str) -> Option<&str> {
    let conclusion =
        pattern!(r"(?:[.,\n]\s*)(?:so|therefore|thus|in short)\b,?((?:[^.!?\n]|\.\d)+)[.!]?\s*$");
    Some(conclusion.captures(reply)?.get(1)?.as_str())
}

/// Where the phrase begins among what was said.
pub fn find(phrase: &Words, said: &Words) -> Option<usize> {
    said.windows(phrase.len().max(1)).position(|window| window == phrase)
}

pub fn is_negated(text: &str) -> bool {
    pattern!(r"\b(?:not|no|never|nothing|none|neither|nor|cannot|unable|without)\b|n't\b")
        .is_match(text)
}

/// Whether it holds a doubt, a condition, a contrast or somebody else's opinion.
pub fn is_guarded(text: &str) -> bool {
    let guard = pattern!(
        r"\?|\b(?:if|unless|otherwise|whether|either|or|maybe|perhaps|might|could|may|depend\w*|unsure|unlikely|hardly|",
        r"but|however|though|although|while|whereas|despite|than|unlike|instead|except|",
        r"people|some|many|often|usually|normally|think|thought|assume\w*|mistak\w*|wrong\w*|incorrect\w*|",
        r"former\w*|once|used to|tempting|seems?|looks?|sounds?|at first)\b",
    );
    guard.is_match(text)
}

/// Whether it adds nothing to what a sentence says.
pub fn is_filler(word: &str) -> bool {
    let filler = pattern!(
        r"^(?:an?|the|this|that|it|its|s|is|are|was|be|of|to|in|as|i|d|you|your|my|we|and|so|do|does|",
        r"would|say|answer|final|clearly|definitely|indeed|certainly|overall|unfortunately|sorry|still|",
        r"category|label|class|classif\w+|actually|has|best|put|at|rate|choose|pick|go|with|sentiment|issue|problem|one|here|call|called|named)$",
    );
    filler.is_match(word)
}
