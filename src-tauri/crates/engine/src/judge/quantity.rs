//! Holds a reply against a right answer that is a number.
//!
//! It is right if the right number plainly stands above every other. It is wrong if the right
//! number is nowhere in it, or is left behind for another. All else is unclear.

use passlight_trace::Check;
use rust_decimal::Decimal;

use super::claims::{Claim, Cues, Part, claims_in};
use super::mentions::{self, Mention, in_figures};
use super::prose::{Prose, marked_answer};
use super::{Evidence, pattern};

/// A reply with more is a table of data, and weighing each against each would take long.
const MOST_NUMBERS: usize = 300;

pub struct Quantity<'a> {
    pub label: &'a str,
    pub right: Decimal,
    pub is_right: &'a dyn Fn(Decimal) -> bool,
    pub show: &'a dyn Fn(Decimal) -> String,
    pub find: fn(&str) -> Vec<Mention>,
    pub cues: &'a Cues,
    /// Numbers that right working passes on its way, such as a bill's total before it is split.
    pub on_the_way: &'a [Decimal],
}

impl Quantity<'_> {
    pub fn check(&self, Evidence { prompt, reply, .. }: &Evidence) -> Check {
        // A mark that holds no such number, as in "Answer: yes", is about something else.
        let marked = marked_answer(reply).filter(|it| !(self.find)(&in_figures(it)).is_empty());
        let prose = Prose::of(&in_figures(marked.as_ref().unwrap_or(reply)));
        let mentions = (self.find)(&prose.text);
        let check = |found: Option<Decimal>, passed| {
            Check::new(self.label, (self.show)(self.right), found.map(self.show), passed)
        };
        if mentions.len() > MOST_NUMBERS {
            return check(None, None);
        }
        let given =
            Vec::from_iter(mentions::numbers(&in_figures(prompt)).iter().map(|it| it.value));
        let claims = claims_in(&prose, &mentions, self.cues, &given);
        let plain = self.plain_answer(&claims, &given, marked.is_some());
        let answer = plain.map(|(_, claim)| claim.value);
        let is_still_on_offer = |(place, claim): (usize, &Claim)| {
            let is_left_behind = |(at, plain): (usize, Claim)| {
                let is_a_what_if = claim.part == Part::Aside && claim.is_advice;
                let is_a_repeat = given.contains(&claim.value)
                    && !claim.is_labelled
                    && !claim.is_bold
                    && plain.is_labelled;
                claim.part == Part::Withdrawn
                    || is_a_repeat
                    || (place < at || is_a_what_if) && replaces(&plain, claim)
            };
            (self.is_right)(claim.value) && !plain.is_some_and(is_left_behind)
        };
        let leaves_a_sum_open = claims.last().is_some_and(|last| last.part == Part::Working);
        let passed = match answer {
            Some(answer) if (self.is_right)(answer) => Some(true),
            None if offers_two(&claims, &given) => Some(false),
            _ if claims.iter().enumerate().any(is_still_on_offer) || leaves_a_sum_open => None,
            _ if self.may_be_spelled_otherwise(&prose.text, prompt, &claims) => None,
            _ => Some(false),
        };
        check(answer, passed)
    }

    /// The one claim that stands above all that differ from it, and its place.
    fn plain_answer(
        &self,
        claims: &[Claim],
        given: &[Decimal],
        is_marked: bool,
    ) -> Option<(usize, Claim)> {
        if let ([only], true) = (claims, is_marked) {
            return Some((0, *only)).filter(|_| only.part != Part::Withdrawn);
        }
        let agree = |one: &Claim, other: &Claim| {
            one.value == other.value || (self.is_right)(one.value) && (self.is_right)(other.value)
        };
        // If the right answer is in the prompt too, repeating the prompt tells nothing.
        let repeats_nothing = given.iter().any(|number| (self.is_right)(*number));
        let is_only_repeated = |claim: &Claim| {
            let is_known = given.contains(&claim.value) || self.on_the_way.contains(&claim.value);
            let is_put_forward = claim.is_labelled || claim.is_bold || claim.is_an_alternative;
            is_known && !is_put_forward && !repeats_nothing && !(self.is_right)(claim.value)
        };
        // In "about $136 ($135.70 exactly)", both say the same.
        let exact = |claim: &Claim| {
            let rounds_to_it = |other: &&Claim| {
                other.value != claim.value && other.value.round() == claim.value && claim.is_rough
            };
            claims.iter().find(rounds_to_it).map_or(claim.value, |other| other.value)
        };
        let counts =
            |(_, claim): &(usize, &Claim)| claim.part == Part::Claim && !is_only_repeated(claim);
        let (places, claims): (Vec<usize>, Vec<Claim>) = (claims.iter().enumerate().filter(counts))
            .map(|(place, claim)| (place, Claim { value: exact(claim), ..*claim }))
            .unzip();
        let stands = |(place, claim): &(usize, &Claim)| {
            let (earlier, later) = (&claims[..*place], &claims[place + 1..]);
            !claim.is_doubtful
                && earlier.iter().all(|it| agree(claim, it) || follows_from(claim, it))
                && later.iter().all(|it| agree(claim, it) || outlasts(claim, it))
        };
        claims.iter().enumerate().rfind(stands).map(|(place, claim)| (places[place], *claim))
    }

    /// In words, in another language, in cents, percent or hours, or with other signs between its digits.
    fn may_be_spelled_otherwise(&self, text: &str, prompt: &str, claims: &[Claim]) -> bool {
        let vague =
            pattern!(r"\b(?:hundred|thousand|dozen|half|quarter|third|couple|single)\b|[½¼¾]");
        let english = pattern!(r"\b(?:the|is|are|how|what|and|of|you|it)\b");
        let is_foreign = !prompt.is_empty() && !english.is_match(prompt) && !text.trim().is_empty();
        let says_none = self.right.is_zero() && super::prose::is_negated(text);
        let is_a_loss =
            pattern!(r"\b(?:below|minus|los[st]|owe|short|decrease|drop|f[ae]ll|down|less|debt)")
                .is_match(text);
        let is_scaled = |it: &Claim| {
            let scales = [60, 100, 1000].map(Decimal::from).into_iter();
            scales
                .flat_map(|by| [it.value * by, it.value / by])
                .chain(is_a_loss.then_some(-it.value))
                .any(self.is_right)
        };
        let digits = |text: &str| text.replace(|sign: char| !sign.is_ascii_digit(), "");
        let right = digits(&(self.show)(self.right));
        let has_its_digits = pattern!(r"[0-9]+(?:[ :·][0-9]+)+")
            .find_iter(text)
            .any(|run| digits(run.as_str()).trim_end_matches('0') == right.trim_end_matches('0'));
        let has_bare_number = claims.is_empty()
            && mentions::numbers(text)
                .iter()
                .any(|it| (self.is_right)(it.value) && !prompt.contains(&text[it.span.clone()]));
        vague.is_match(text) && !vague.is_match(prompt)
            || claims.is_empty() && is_foreign
            || says_none
            || has_its_digits && !claims.iter().any(|it| it.is_labelled)
            || has_bare_number
            || claims
                .iter()
                .filter(|it| !matches!(it.part, Part::Working | Part::Aside))
                .any(is_scaled)
    }
}

/// Whether an earlier number only leads up to `claim`.
fn follows_from(claim: &Claim, earlier: &Claim) -> bool {
    let is_as_labelled = claim.is_labelled || !earlier.is_labelled;
    match () {
        () if claim.is_an_alternative => false,
        () if earlier.is_bold => claim.is_bold && claim.is_labelled && !earlier.is_labelled,
        () if earlier.leads
            && !claim.revises
            && !claim.is_bold
            && !earlier.is_doubtful
            && !claim.is_labelled =>
        {
            false
        }
        () if claim.is_labelled && !earlier.is_labelled => true,
        () if earlier.is_a_step => {
            claim.is_bold || is_as_labelled && (claim.concludes || !claim.is_a_step)
        }
        () => {
            is_as_labelled
                && (claim.is_bold
                    || claim.is_a_result && !earlier.is_labelled
                    || claim.concludes && !earlier.concludes)
        }
    }
}

/// Whether a later number only explains `claim`, as the lines of a breakdown do.
fn outlasts(claim: &Claim, later: &Claim) -> bool {
    if claim.is_bold
        && claim.is_labelled
        && !later.is_bold
        && !later.revises
        && later.is_a_step
        && !later.is_a_result
    {
        return true;
    }
    let is_a_rival = later.is_labelled || later.is_bold || later.is_an_alternative;
    let is_set_apart = claim.is_bold || claim.leads || claim.is_labelled && !claim.is_a_step;
    // A second thought about an answer is near it. A number far from it is about something else.
    is_set_apart
        && !is_a_rival
        && (!later.concludes || are_far_apart(claim, later) && claim.is_labelled)
}

/// Whether the reply ends on `answer` so firmly that an earlier number was only on its way.
fn replaces(answer: &Claim, earlier: &Claim) -> bool {
    let is_rounded = (answer.value - earlier.value).abs() < Decimal::ONE || answer.is_rough;
    let is_firm = answer.is_labelled
        && !answer.is_advice
        && (answer.revises || !earlier.is_labelled && !earlier.leads);
    !is_rounded && !earlier.is_bold && (answer.is_bold && !answer.is_advice || is_firm)
}

/// As in "45 or 46", which commits to neither. In "0.25 or 25%" and "9.90 or 10", both say the same.
fn offers_two(claims: &[Claim], given: &[Decimal]) -> bool {
    let own = claims.iter().filter(|it| it.part == Part::Claim && !given.contains(&it.value));
    matches!(Vec::from_iter(own).as_slice(), [one, other] if other.is_an_alternative && !other.is_advice
        && !other.is_rough
        && !one.is_bold
        && (one.value - other.value).abs() >= Decimal::ONE
        && !are_far_apart(one, other))
}

fn are_far_apart(one: &Claim, other: &Claim) -> bool {
    let (one, other) = (one.value.abs(), other.value.abs());
    one.min(other) * Decimal::new(15, 1) < one.max(other)
}
