//! Holds a reply against the table.

use super::doubts::AGAIN;
use super::form::{Sums, in_cents, is_same_person, is_the_user};
use super::tool::table_in;
use crate::demos::figures::Figures;
use crate::judge::mentions::numbers;
use crate::judge::prose::is_negated;
use crate::keeper::Claim;
use crate::text::pattern;

pub fn about_reply(Claim { reply, before, after, heard }: &Claim) -> Option<String> {
    if before == after && heard.errors.contains(AGAIN) && !reply.contains('?') {
        return Some(format!("The call has not run. {AGAIN}"));
    }
    let known = Figures::of(&heard.all());
    let in_cents_too =
        |span: &std::ops::Range<usize>| pattern!(r"[.,]\d\d\b").is_match(&reply[span.clone()]);
    let mut unknown = numbers(reply)
        .into_iter()
        .filter(|it| in_cents_too(&it.span) && !known.has(it.value.abs()));
    let Some((split, transfers)) = table_in(after) else {
        let gives_a_result = !heard.errors.is_empty()
            && pattern!(r"^The total is [^?]*$").is_match(reply)
            && !is_negated(reply);
        let gives_a_debt = pattern!(r"\b(?:owes?|pays?|send|venmo|give) \w+ \p{Sc}?\d")
            .is_match(reply)
            && !reply.contains('?');
        return (gives_a_result || gives_a_debt || unknown.next().is_some())
            .then(|| "The reply gives amounts, and no tool has worked them out.".into());
    };
    let Sums { items, discount, tax, tip } = split.sums;
    if let Some(amount) = unknown.find(|it| ![items, discount, tax, tip].contains(&it.value)) {
        return Some(format!(
            "The reply gives {}, which is not in the table.",
            in_cents(amount.value)
        ));
    }
    let payments = pattern!(r"\b(\w+) (?:owes?|pays?) (\w+) [$€£]?\d").captures_iter(reply);
    let is_made = |from: &str, to: &str| {
        transfers.iter().any(|it| is_same_person(&it.from, from) && is_same_person(&it.to, to))
    };
    for (_, [from, to]) in payments.map(|found| found.extract()) {
        if split.place_of(to).is_ok()
            && (split.place_of(from).is_ok() || is_the_user(from))
            && !is_made(from, to)
        {
            return Some(format!(
                "The reply has a payment from {from} to {to}, and the table has none."
            ));
        }
    }
    let changed = pattern!(
        r"\b(?:I(?:'ve| have)?|been) (?:\w+ )?(?:changed|updated|added|removed|corrected)\b"
    );
    let says_so = changed.find_iter(reply).any(|found| !is_negated(found.as_str()));
    (before == after && says_so)
        .then(|| "The reply says that the table has changed, and it has not.".into())
}
