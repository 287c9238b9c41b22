//! Weighs one number of a reply against another. Nothing here knows the right answer.

use rust_decimal::Decimal;

use super::claims::{Claim, Part};

/// Whether an earlier number only leads up to `claim`.
pub fn follows_from(claim: &Claim, earlier: &Claim) -> bool {
    let is_as_labelled = claim.is_labelled || !earlier.is_labelled;
    let is_marked_out = claim.revises || claim.is_bold || claim.is_labelled;
    let moves_on =
        claim.is_a_result && !earlier.is_labelled || claim.concludes && !earlier.concludes;
    match () {
        () if claim.is_an_alternative => false,
        () if earlier.is_bold => claim.is_bold && claim.is_labelled && !earlier.is_labelled,
        () if earlier.leads && !earlier.is_doubtful && !is_marked_out => false,
        () if claim.is_labelled && !earlier.is_labelled => true,
        () if claim.is_rough && !earlier.is_rough && !is_marked_out && !claim.is_a_result => false,
        () if earlier.is_a_step => {
            claim.is_bold || is_as_labelled && (claim.concludes || !claim.is_a_step)
        }
        () => is_as_labelled && (claim.is_bold || moves_on),
    }
}

/// Whether a later number only explains `claim`, as the lines of a breakdown do.
pub fn outlasts(claim: &Claim, later: &Claim) -> bool {
    if later.is_bold || later.is_an_alternative && !(claim.is_bold && are_far_apart(claim, later)) {
        return false;
    }
    let is_set_apart = claim.is_bold || claim.leads || claim.is_labelled && !claim.is_a_step;
    let is_headline = claim.is_bold && (claim.is_labelled || claim.leads);
    // A second thought about an answer is near it. A number far from it is about something else.
    let is_about_more = claim.is_labelled && are_far_apart(claim, later);
    match () {
        () if claim.is_bold && later.is_rough && are_far_apart(claim, later) => true,
        () if later.revises => claim.is_bold && is_about_more && !later.is_labelled,
        () if is_headline && later.is_a_step && (!later.is_a_result || claim.leads) => true,
        () if later.is_labelled => {
            is_set_apart && later.is_advice && !claim.is_advice && !later.concludes
        }
        () => is_set_apart && (!later.concludes || is_about_more),
    }
}

/// Whether the reply holds to `answer` so firmly that `other` is no longer on offer.
/// `given` holds the numbers of the prompt.
pub fn leaves_behind(answer: &Claim, other: &Claim, is_earlier: bool, given: &[Decimal]) -> bool {
    let only_repeats_the_prompt =
        given.contains(&other.value) && !other.is_labelled && answer.is_labelled;
    let is_a_what_if = other.part == Part::Aside && other.is_advice;
    let is_rounded = (answer.value - other.value).abs() < Decimal::ONE || answer.is_rough;
    let is_firm = answer.is_bold || answer.is_labelled && answer.revises && !other.leads;
    match () {
        () if other.part == Part::Withdrawn => true,
        () if other.is_bold => false,
        () if only_repeats_the_prompt => true,
        () if is_rounded || answer.is_advice || given.contains(&answer.value) => false,
        () => is_firm && (is_earlier || is_a_what_if),
    }
}

/// As in "45 or 46", which commits to neither. In "0.25 or 25%" and "9.90 or 10", both say the same.
pub fn offers_two(claims: &[Claim], given: &[Decimal]) -> bool {
    let own = claims.iter().filter(|it| it.part == Part::Claim && !given.contains(&it.value));
    let [one, other] = Vec::from_iter(own)[..] else { return false };
    let says_the_same = other.is_rough
        || (one.value - other.value).abs() < Decimal::ONE
        || are_far_apart(one, other);
    other.is_an_alternative && one.sentence == other.sentence && !one.is_bold && !says_the_same
}

fn are_far_apart(one: &Claim, other: &Claim) -> bool {
    let (one, other) = (one.value.abs(), other.value.abs());
    one.min(other) * Decimal::TWO < one.max(other)
}
