//! Holds a reply against a right answer that is a number.
//!
//! It is right if the right number plainly stands above every other. It is wrong if the right
//! number is nowhere in it, or is left behind for another. All else is unclear.

use passlight_trace::Check;
use rust_decimal::Decimal;

use super::Evidence;
use super::claims::{Claim, Cues, Part, claims_in};
use super::mentions::{self, Mention, in_figures};
use super::prose::{Prose, marked_answer_about};
use super::weighing::{follows_from, leaves_behind, offers_two, outlasts};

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
        let numbers = |text: &str| (self.find)(&in_figures(text));
        let has_it = |text: &str| numbers(text).iter().any(|it| (self.is_right)(it.value));
        let marked = marked_answer_about(reply, has_it).filter(|it| !numbers(it).is_empty());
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
            let is_left_behind = |(at, plain)| leaves_behind(&plain, claim, place < at, &given);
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
}
