//! Says what part each number plays in a reply: working, an aside, or a claim to be the answer.
//! Nothing here knows the right answer.

use std::ops::Range;

use regex::Regex;
use rust_decimal::Decimal;

use super::mentions::Mention;
use super::prose::{Prose, last_correction};
use crate::text::pattern;

/// The words that tell what a number is about. In both patterns, the group that
/// matches gives the `Topic`: `asked`, `other` or `faint`.
pub struct Cues {
    /// Looked for in the words that lead up to the number.
    pub before: Regex,
    /// Must follow the number directly.
    pub after: Regex,
}

#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Asked,
    Other,
    /// Probably something else, but any other cue in the clause overrules it: "the total per person".
    Faint,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    /// It may be the answer.
    Claim,
    /// An operand of a calculation.
    Working,
    /// In brackets, in a question, or in a what-if.
    Aside,
    /// Its words say that it is about something else.
    Other,
    /// The reply says that it is not the answer, or corrects it later.
    Withdrawn,
}

#[derive(Debug, Clone, Copy)]
pub struct Claim {
    pub value: Decimal,
    pub part: Part,
    /// Where its sentence begins.
    pub sentence: usize,
    /// Its words name what was asked for, as "each pays" does.
    pub is_labelled: bool,
    /// Its words hint at something else, as "the total" does where a share was asked for,
    /// or they say that the reply is not sure of it.
    pub is_doubtful: bool,
    pub is_bold: bool,
    /// It follows a word such as "so", and so builds on the numbers before it.
    pub concludes: bool,
    /// It follows a word such as "so", "actually" or "adding", with which a reply moves on to a new answer.
    pub revises: bool,
    /// The reply opens with it: in bold, or in a short sentence such as "You need nine."
    pub leads: bool,
    /// Its sentence rounds, advises or supposes.
    pub is_advice: bool,
    /// It follows an equals sign.
    pub is_a_result: bool,
    /// The result of a calculation, or a line of a list.
    pub is_a_step: bool,
    /// It follows an "or".
    pub is_an_alternative: bool,
    /// It follows a word such as "about".
    pub is_rough: bool,
}

/// `given` holds the numbers of the prompt.
pub fn claims_in(
    prose: &Prose,
    mentions: &[Mention],
    cues: &Cues,
    given: &[Decimal],
) -> Vec<Claim> {
    let (mut claims, mut rest) = (Vec::<Claim>::new(), mentions);
    let mut brackets = Brackets::default();
    for sentence in prose.sentences() {
        let (own, later) = rest.split_at(rest.partition_point(|it| it.span.start < sentence.end));
        rest = later;
        // After an answer in bold, even a condition from the prompt is a what-if.
        let task = if claims.iter().any(|claim| claim.is_bold) { &[] } else { given };
        let what_if = what_if_in(&prose.text[sentence.clone()], task).unwrap_or_default();
        let what_if = sentence.start + what_if.start..sentence.start + what_if.end;
        let sentence_supposes =
            pattern!(r"\b(?:if|unless|without|otherwise|could|might|can|check|verify)\b")
                .is_match(&prose.text[sentence.clone()]);
        let mut read_up_to = sentence.start;
        for (place, mention) in own.iter().enumerate() {
            let next = own.get(place + 1).map_or(sentence.end, |next| next.span.start);
            let mut claim = read(prose, mention, &mut read_up_to, next, &sentence, cues);
            // A what-if is an aside only beside an answer that is put at least as firmly.
            let is_as_firm = |it: &Claim| {
                it.part == Part::Claim
                    && !it.is_doubtful
                    && (it.is_labelled || it.is_bold || it.leads || !claim.is_labelled)
                    && (it.is_bold || !claim.is_bold)
            };
            let is_what_if = what_if.contains(&(mention.span.end - 1))
                && !(claim.revises && claim.is_labelled && !sentence_supposes)
                && claims
                    .iter()
                    .zip(mentions)
                    .any(|(it, at)| at.span.end <= what_if.start && is_as_firm(it));
            let is_in_brackets = brackets.are_open_at(&prose.text, mention.span.start)
                && (mentions.len() > 1 || claim.is_advice);
            if claim.part == Part::Claim && (is_what_if || is_in_brackets) {
                claim.part = Part::Aside;
            }
            claims.push(claim);
        }
    }
    withdraw_corrected(&mut claims, mentions, &prose.text);
    claims
}

fn read(
    prose: &Prose,
    Mention { value, span }: &Mention,
    read_up_to: &mut usize,
    next: usize,
    sentence: &Range<usize>,
    cues: &Cues,
) -> Claim {
    let text = &prose.text;
    let end = span.end.min(sentence.end);
    let (before, after) = (&text[sentence.start..span.start], &text[end..sentence.end]);
    let lead = &text[(*read_up_to).min(span.start)..span.start];
    let trail = cues.after.captures(&text[end..next.max(end)]);
    *read_up_to = end + trail.as_ref().map_or(0, |trail| trail[0].len());
    let own_topic = named_as_other(lead, cues).or(trail.as_ref().and_then(topic));
    // In "each share of the $90 bill is $30", what is asked for outlives the number between.
    let goes_on = pattern!(r"^[^,;:]*(?:\bis|=|≈)\s*$").is_match(lead);
    let subject = || topic_of(before, cues).filter(|topic| goes_on && *topic == Topic::Asked);
    let topic = own_topic.or_else(|| topic_of(lead, cues)).or_else(subject);
    let conclusion = pattern!(
        r"^\W*(?:no|after|with)\b|\b(?:so|therefore|thus|hence|then|final\w*|total\w*|in all|altogether|actually|answer|correct\w*|that's|",
        r"add\w*|with (?:the|it|that)|including|after (?:the|adding|that)|mak(?:es|ing)|bring\w*|giv(?:es|ing)|round\w*|comes? to|but|however)\b",
    );
    let revision = pattern!(
        r"^\W*no\b|\b(?:so|therefore|thus|hence|final\w*|actually|answer|correct\w*|add\w*|including|but|however)\b|^\W*after\b"
    );
    let advice = pattern!(
        r"\b(?:would|could|might|may|if|round\w*|safe|eas[iy]\w*|simpl\w+|suggest|recommend)\b|'d\b"
    );
    let part = match () {
        () if is_denied(before, after) => Part::Withdrawn,
        () if is_working(before, after) => Part::Working,
        () if topic == Some(Topic::Other) => Part::Other,
        () => Part::Claim,
    };
    let is_short = text[sentence.clone()].split_whitespace().count() <= 5;
    let is_result = pattern!(r"[=≈]\s*$").is_match(before);
    Claim {
        value: *value,
        part,
        sentence: sentence.start,
        is_labelled: topic == Some(Topic::Asked),
        is_doubtful: topic == Some(Topic::Faint)
            || pattern!(r"\b(?:whether|unsure|not sure|can't (?:tell|say))\b[^,;]*$")
                .is_match(before),
        is_bold: prose.is_bold(span.start) || prose.is_bold(span.end - 1),
        concludes: is_result || conclusion.is_match(before),
        revises: revision.is_match(before),
        leads: sentence.start == 0
            && !is_result
            && (is_short
                || prose.is_bold(span.start)
                || before.is_empty() && after.starts_with([':', ',', ';'])),
        is_advice: advice.is_match(&text[sentence.clone()]),
        is_a_result: is_result,
        is_a_step: is_result || pattern!(r"^\s*(?:[-*•]|\d+[.)]) ").is_match(before),
        is_an_alternative: pattern!(r"\b(?:or(?: maybe| perhaps)?|[0-9] to)\s*$|[0-9][–-]$")
            .is_match(before),
        is_rough: pattern!(r"(?:\b(?:about|around|roughly|approximately|nearly)|[~≈])\s*$")
            .is_match(before),
    }
}

/// Where a sentence speaks of another case. A condition that repeats a number of the prompt is the task itself.
fn what_if_in(sentence: &str, given: &[Decimal]) -> Option<Range<usize>> {
    let opener = pattern!(
        r"\b(?:if|unless|without|otherwise|alternatively|could|might|(?:you|they) can|for (?:just|only)|",
        r"check|verify|consider|recommend|with an? .*\bwould|[^,;]*\b(?:would|may))\b|^.*\?\s*$",
    );
    let at = opener.find(sentence)?.start();
    let condition = sentence[at..].split(", ").next().unwrap_or_default();
    let numbers = super::mentions::numbers(condition);
    let is_the_task = !numbers.is_empty() && numbers.iter().all(|it| given.contains(&it.value));
    let turn = pattern!(r"\bbut (?:the|it|you|here|since|as|in|actually)\b").find_at(sentence, at);
    (!is_the_task).then_some(at..turn.map_or(sentence.len(), |turn| turn.start()))
}

/// What stands before a correction no longer counts, if a claim comes after it.
fn withdraw_corrected(claims: &mut [Claim], mentions: &[Mention], text: &str) {
    let Some(at) = last_correction(text) else { return };
    let (earlier, later) = claims.split_at_mut(mentions.partition_point(|it| it.span.start < at));
    if later.iter().any(|claim| claim.part == Part::Claim && !claim.is_doubtful) {
        let is_checked_again = pattern!(r"\b(?:check|verify|confirm)").is_match(&text[at..]);
        let part = if is_checked_again { Part::Aside } else { Part::Withdrawn };
        earlier.iter_mut().for_each(|claim| claim.part = part);
    }
}

/// The topic of the nearest clause that has one.
fn topic_of(lead: &str, cues: &Cues) -> Option<Topic> {
    let of_clause = |clause: &str| {
        let topics: Vec<Topic> =
            cues.before.captures_iter(clause).filter_map(|cue| topic(&cue)).collect();
        topics.iter().rfind(|topic| **topic != Topic::Faint).or(topics.last()).copied()
    };
    let clauses: Vec<&str> = pattern!(r",|\b(?:and|so|but|while)\b").split(lead).collect();
    let nearest = clauses.last().and_then(|clause| of_clause(clause));
    // Only its own clause can rule a number out.
    let farther = || clauses.iter().rev().find_map(|clause| of_clause(clause));
    nearest.or_else(|| farther().filter(|topic| *topic == Topic::Asked))
}

/// "The tip is $5 each" is about the tip, whatever follows the number.
fn named_as_other(lead: &str, cues: &Cues) -> Option<Topic> {
    let cue = cues.before.captures_iter(lead).last()?;
    let link = pattern!(r"^\s*(?:is|was|of|[:=]|(?:comes|amounts|works out) to)?\s*$");
    topic(&cue)
        .filter(|topic| *topic == Topic::Other && link.is_match(&lead[cue.get_match().end()..]))
}

fn topic(cue: &regex::Captures) -> Option<Topic> {
    let groups = [("asked", Topic::Asked), ("other", Topic::Other), ("faint", Topic::Faint)];
    groups.into_iter().find(|(name, _)| cue.name(name).is_some()).map(|(_, topic)| topic)
}

/// An operand of a calculation, as opposed to its result.
fn is_working(before: &str, after: &str) -> bool {
    let operator_before = pattern!(
        r"(?:[0-9%)€²][\s\p{L}²]{0,9}(?:[+*/×÷]|\s[-−x]\s)|[0-9]\s*[−x]|\b(?:divided by|multiplied by|times|plus|minus))[\s(]*$"
    );
    let operator_after = pattern!(
        r"^[xy]\s*[-+=]|^[\s)\p{L}²]{0,9}(?:(?:[+*/×÷]|\s[-−x]\s)[\s($€£]*[0-9]|\b(?:divided|multiplied|times|minus)\b|\bplus (?:an? )?\$?[0-9])"
    );
    operator_before.is_match(before) || operator_after.is_match(after)
}

fn is_denied(before: &str, after: &str) -> bool {
    let denial_before =
        pattern!(r"(?:\bnot|n't|\binstead of|\brather than)(?: (?:be|pay|owe|need|cost|the))?\s*$");
    let denial_after = pattern!(
        r"^[ \w]{0,12}?,? (?:which |that |but that )?(?:(?:is|was|would be) (?:wrong|incorrect|a mistake)",
        r"|(?:is not|isn't) (?:right|correct))",
    );
    // As in "You might expect 12, but".
    let straw_man = pattern!(
        r"\b(?:tempt\w+|common (?:mistake|error|slip)|(?:might|may|would) (?:expect|think|guess|assume)|naive\w*)\b"
    );
    let last_part =
        pattern!(r"\b(?:but|however|yet|actually|in fact|really)\b|[;—]").split(before).last();
    denial_before.is_match(before)
        || denial_after.is_match(after)
        || last_part.is_some_and(|it| straw_man.is_match(it))
}

/// Follows a text from its start, so that it is read only once.
#[derive(Default)]
struct Brackets {
    read_up_to: usize,
    open: u32,
}

impl Brackets {
    fn are_open_at(&mut self, text: &str, at: usize) -> bool {
        for sign in text[std::mem::replace(&mut self.read_up_to, at)..at].chars() {
            self.open = match sign {
                '(' => self.open + 1,
                ')' => self.open.saturating_sub(1),
                '\n' => 0,
                _ => self.open,
            };
        }
        self.open > 0
    }
}
