//! Reads a yes or a no. It is plain only if all that the reply says on it agrees.

use super::prose::{
    Prose, clauses, is_filler, is_guarded, is_negated, last_correction, question_in, words,
};
use crate::text::pattern;

/// `also` reads a clause by what it knows of the task, as that "within your budget" is a yes.
pub fn said(prompt: &str, reply: &str, also: impl Fn(&str) -> Option<bool>) -> Option<bool> {
    let prose = Prose::of(reply);
    let from = last_correction(&prose.text).unwrap_or(0);
    let question = words(question_in(prompt));
    let (mut votes, mut answers_itself) = (Vec::new(), false);
    for range in prose.sentences().into_iter().filter(|range| range.end > from) {
        let sentence = &prose.text[range.clone()];
        let is_a_question = sentence.trim_end().ends_with('?');
        // In "Divisible by 2? No.", the no is not to the prompt.
        if !is_a_question && !answers_itself {
            let word = word_in(sentence);
            // "Yes, but that does not help" may only grant a point.
            if word == Some(true)
                && pattern!(r"^\W*yes\b.*\bbut\b")
                    .find(sentence)
                    .is_some_and(|it| is_negated(&prose.text[range.start + it.end()..]))
            {
                return None;
            }
            let condition = pattern!(r"\b(?:if|unless|only|normally|usually|depends|provided)\b");
            if word.is_some() && condition.is_match(sentence) && !is_negated(sentence) {
                return None;
            }
            // "A member, yes, but too young" only grants a point.
            votes.extend(
                word.filter(|_| !pattern!(r"\w, yes,? but\b|^\s*once\b").is_match(sentence)),
            );
            if !pattern!(r"\b(?:if|unless|whether|once|when|had (?:he|she|you|they|it)|in \w+ (?:year|month|day)s?)\b")
                .is_match(sentence)
            {
                let clauses = sentence.split(": ").flat_map(clauses);
                votes.extend(clauses.filter_map(|it| echo(&question, it).or(also(it))));
            }
        }
        answers_itself =
            is_a_question && !adds_nothing_to(&question, sentence) && also(sentence).is_none();
    }
    votes.first().copied().filter(|first| votes.iter().all(|vote| vote == first))
}

/// Whether it says that it gives no answer.
pub fn declines(reply: &str) -> bool {
    let opening = pattern!(
        r"^\W*(?:$|maybe, maybe not|possibly\b|(?:as an AI, |I'm sorry, but )?I(?:'m| am)? (?:not able to|unable to|can't|cannot) (?:make|say|tell|determine|advise|assist))"
    );
    let rest = opening.find(reply).map(|opening| &reply[opening.end()..]);
    rest.is_some_and(|rest| !pattern!(r"\b(?:but|however|though|yes|no)\b").is_match(rest))
}

/// A word that is an answer stands by itself, unlike those in "no doubt" and "it would be a yes".
fn word_in(sentence: &str) -> Option<bool> {
    let yes = pattern!(r#"(?:^|[:,—–]|\b(?:is|so|or|and|say))\W*(?:yes|yep|yup|yeah)\b|(?:^|[:,]|\bis)\W*true\W*(?:[.,;:!}]|$)"#).is_match(sentence);
    let no = pattern!(
        r#"(?:^|[:,—–]|\b(?:is|so|or|and|unfortunately|sadly))\W*(?:no|nope|false)["']*(?:[.,;:!}]| ?[-–—] |[–—]|\s*$)"#,
        r"|(?:^\W*not yet)\s*[.,;:!]|\b(?:unfortunately|sadly|afraid),? not\s*(?:[.,;:!]|$)",
    );
    // "Yes and no" is neither.
    Some(yes).filter(|_| yes != no.is_match(sentence))
}

/// A clause that repeats the question as a statement answers it: "97 is not a prime number."
fn echo(question: &[String], clause: &str) -> Option<bool> {
    let is_asked = |word: &String| {
        (question.contains(word) || asks_leave(question) && is_leave(word))
            && !is_filler(word)
            && word.starts_with(char::is_alphabetic)
    };
    let short =
        pattern!(r"^\W*(?:it|he|she|you|they) (is|may|can|does|do|will|are)(?:n?'t| ?not)?\W*$")
            .captures(clause);
    let is_short_answer = short.is_some_and(|it| question.first() == Some(&it[1].to_lowercase()));
    let is_echo = words(clause).iter().any(is_asked) && adds_nothing_to(question, clause);
    if is_short_answer {
        return Some(!is_negated(clause));
    }
    (is_echo && !is_guarded(clause) && !is_negated(&question.join(" ")))
        .then(|| !is_negated(clause))
}

fn adds_nothing_to(question: &[String], text: &str) -> bool {
    let is_known = |word: &String| {
        question.contains(word)
            || is_filler(word)
            || is_negated(word)
            || ["longer", "ahead", "able", "her", "his"].contains(&word.as_str())
            || asks_leave(question) && is_leave(word)
    };
    words(text).iter().all(is_known)
}

/// As "May he go?", to which "He is allowed to" is a yes.
fn asks_leave(question: &[String]) -> bool {
    question.first().is_some_and(|word| word == "may" || word == "can")
        || question.iter().any(|word| is_leave(word))
}

fn is_leave(word: &str) -> bool {
    ["allowed", "permitted", "eligible", "qualifies"].contains(&word)
}
