//! Finds the one number that a reply commits to, among all that it mentions.
//!
//! The words around a number say what it is about. Working, denials and numbers
//! about other things are set aside, and of the rest the last one stands. Nothing
//! here knows the right answer, so it cannot go looking for it.

use regex::Regex;
use rust_decimal::Decimal;

use super::mentions::{Mention, plain_text};
use super::pattern;

/// The words that tell what a number is about. In both patterns, the group that
/// matches gives the `Topic`: `asked`, `other` or `faint`.
pub struct Cues {
    /// Looked for in the words that lead up to the number.
    pub before: fn() -> &'static Regex,
    /// Must follow the number directly.
    pub after: fn() -> &'static Regex,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Topic {
    Asked,
    Other,
    /// Something else, but any other cue in the clause overrules it: "the total per person".
    Faint,
}

/// How firmly a number is put forward as the answer, weakest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    AboutSomethingElse,
    UnlabelledAside,
    Unlabelled,
    AskedAside,
    Asked,
}

pub fn committed(reply: &str, find: impl Fn(&str) -> Vec<Mention>, cues: &Cues) -> Option<Decimal> {
    let text = plain_text(reply);
    let any_has_unit = find(&text).iter().any(|mention| mention.has_unit);
    let claims = sentences(&text).flat_map(|sentence| {
        let mut mentions = find(sentence);
        let is_stated = |mention: &Mention| {
            pattern!(r"(?:=|\b(?:is|be|pays?|owes?))\s*$").is_match(&sentence[..mention.span.start])
        };
        mentions.retain(|mention| mention.has_unit || !any_has_unit || is_stated(mention));
        claims(sentence, &mentions, cues)
    });
    // Of equals, `max_by_key` keeps the last: a reply may correct itself.
    let (standing, value) = claims.max_by_key(|(standing, _)| *standing)?;
    value.filter(|_| standing != Standing::AboutSomethingElse)
}

/// A line that ends in a colon belongs with the next.
fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let ends = pattern!(r"[.!?;]\s|[^:\s][ \t]*\r?\n").find_iter(text).map(|end| end.end());
    let mut start = 0;
    ends.chain([text.len()]).map(move |end| &text[std::mem::replace(&mut start, end)..end])
}

/// What one sentence puts forward. The value is `None` where it hedges between two.
fn claims(sentence: &str, mentions: &[Mention], cues: &Cues) -> Vec<(Standing, Option<Decimal>)> {
    let mut claims = Vec::new();
    let mut subject = None;
    let mut read_up_to = 0;
    for (index, mention) in mentions.iter().enumerate() {
        let next_start = mentions.get(index + 1).map_or(sentence.len(), |next| next.span.start);
        let lead = &sentence[read_up_to..mention.span.start];
        let trail = (cues.after)().captures(&sentence[mention.span.end..next_start]);
        read_up_to = mention.span.end + trail.as_ref().map_or(0, |trail| trail[0].len());
        let (before, after) = (&sentence[..mention.span.start], &sentence[mention.span.end..]);

        let is_offered_instead =
            index > 0 && pattern!(r"^[\s,]*or(?: maybe| perhaps)?\s*$").is_match(lead);
        if is_offered_instead && mentions[index - 1].value != mention.value {
            claims.last_mut().into_iter().for_each(|(_, value): &mut (Standing, _)| *value = None);
            continue;
        }
        subject = topic_of(lead, cues).or(subject);
        if is_working(before, after) || is_denied(before, after) {
            continue;
        }
        let topic = named_as_other(lead, cues).or(trail.as_ref().and_then(topic)).or(subject);
        let topic = topic.or(is_conclusion(before).then_some(Topic::Asked));
        let standing = match (topic, is_aside(before)) {
            (Some(Topic::Asked), false) => Standing::Asked,
            (Some(Topic::Asked), true) => Standing::AskedAside,
            (None, false) => Standing::Unlabelled,
            (None, true) => Standing::UnlabelledAside,
            (Some(Topic::Other | Topic::Faint), _) => Standing::AboutSomethingElse,
        };
        claims.push((standing, Some(mention.value)));
        // In "each share of the $90 bill is $30", what is asked for outlives the number between.
        subject = subject.filter(|subject| *subject == Topic::Asked);
    }
    claims
}

/// The topic of the nearest clause that has one.
fn topic_of(lead: &str, cues: &Cues) -> Option<Topic> {
    let of_clause = |clause: &str| {
        let topics: Vec<Topic> =
            (cues.before)().captures_iter(clause).filter_map(|cue| topic(&cue)).collect();
        topics.iter().rfind(|topic| **topic != Topic::Faint).or(topics.last()).copied()
    };
    pattern!(r",|\b(?:and|so|but|while)\b").split(lead).filter_map(of_clause).last()
}

/// "The tip is $5 each" is about the tip, whatever follows the number.
fn named_as_other(lead: &str, cues: &Cues) -> Option<Topic> {
    let cue = (cues.before)().captures_iter(lead).last()?;
    let link = pattern!(r"^\s*(?:is|was|of|[:=]|(?:comes|amounts|works out) to)\s*$");
    topic(&cue)
        .filter(|topic| *topic == Topic::Other && link.is_match(&lead[cue.get_match().end()..]))
}

fn topic(cue: &regex::Captures) -> Option<Topic> {
    let groups = [("asked", Topic::Asked), ("other", Topic::Other), ("faint", Topic::Faint)];
    groups.into_iter().find(|(name, _)| cue.name(name).is_some()).map(|(_, topic)| topic)
}

/// An operand of a calculation, as opposed to its result.
fn is_working(before: &str, after: &str) -> bool {
    let operator_before =
        pattern!(r"(?:[0-9%)]\s*[-+*/×÷x]|\b(?:divided by|multiplied by|times|plus|minus))[\s(]*$");
    let operator_after = pattern!(
        r"^[\s)]*(?:[-+*/×÷x][\s($]*[0-9]|(?:divided|multiplied|times|minus)\b|plus \$?[0-9])"
    );
    operator_before.is_match(before) || operator_after.is_match(after)
}

pub fn is_denied(before: &str, after: &str) -> bool {
    let denial_before =
        pattern!(r"(?:\bnot|n't|\binstead of|\brather than)(?: (?:be|pay|owe|the))?\s*$");
    let denial_after = pattern!(
        r"^(?: each| per person)?,? (?:which |that |but that )?(?:is|was|would be) (?:wrong|incorrect|a mistake)"
    );
    denial_before.is_match(before) || denial_after.is_match(after)
}

fn is_conclusion(before: &str) -> bool {
    let sign = pattern!(
        r"^\W*no\b|\b(?:answer|actually|correct|wait|sorry|oops|I mean|make that|should be|",
        r"second thought|revised)",
    );
    sign.is_match(before)
}

/// In brackets, or offered as a check or an alternative.
fn is_aside(before: &str) -> bool {
    let opener = pattern!(
        r"\([^)]*$|\b(?:check|verify|alternatively|you could|round(?:ed|ing)? (?:it |that )?up|",
        r"if you(?:'d)? (?:prefer|want|like|had)|if\b.*\b(?:were|instead)\b|(?:before|without) (?:the |a |any )?tip,)",
    );
    opener.is_match(before)
}
