//! Reads who paid the restaurant, where one plain sentence says so.

use itertools::Itertools;

use super::idioms::rewritten;
use super::{Note, sentences_and_lines};
use crate::demos::receipt::form::Payment;
use crate::judge::mentions::numbers;
use crate::text::money::Amount;
use crate::text::pattern;

impl Note {
    /// "Ben paid", or "Ben paid 20 and I paid the rest", where nothing else is said about paying.
    pub fn payments_in(&self, said: &str) -> Option<Vec<Payment>> {
        let said = &with_plain_paying(said);
        let of_paying = pattern!(
            r"\bpa(?:id|y)|\bput (?:in|down|it)\b|\b(?:chip\w* in|gave|tip came|tip was \p{L}+)\b"
        );
        let sentence = sentences_and_lines(said).filter(|it| of_paying.is_match(it));
        let sentence = sentence.exactly_one().ok()?;
        let says_more = pattern!(
            r"\b(?:(?:my|his|her|\w+['’]s) (?:card|visa|amex)|(?:in|some|\d+) cash|of it|the rest)\b"
        );
        if says_more.is_match(&said.replacen(sentence, "", 1).replace("the rest of us", "")) {
            return None;
        }
        self.two_payers(sentence).or_else(|| {
            of_paying.find_iter(sentence).exactly_one().ok()?;
            Some(vec![self.one_payer(sentence)?])
        })
    }

    fn one_payer(&self, sentence: &str) -> Option<Payment> {
        let plainly = pattern!(
            r"^(?:[^,]*[\d%:][^,]*(?:,|:|,? and) |(?:oh|and|so|wait|sorry|actually|correction|it was)\b\W*)*",
            r"(?<who>[\w -]+?) (?:(?:(?:is|was) the one )?who |actually )?paid",
            r"(?: (?:by|with|in|on) (?:my |his |her )?\p{L}+| cash| at the \w+)?",
            r"(?:$|,? not [\w -]+$|,? (?:so|who|how|what)\b|,? and (?:left|added|tipped|we)\b)",
        );
        let is_one_more = pattern!(r"\b(?:too|also|as well|half|rest)\b").is_match(sentence);
        self.payment(
            &plainly.captures(sentence).filter(|_| !is_one_more)?["who"],
            Amount::default(),
        )
    }

    fn two_payers(&self, sentence: &str) -> Option<Vec<Payment>> {
        let plainly = pattern!(
            r"^(\w+) (?:paid|put in|put down|chipped in) (\p{Sc}?[\d.,]*\d)(?: (?:in )?cash)?(?:,|,? and) ",
            r"(\w+) (?:paid |covered |got )?the (?:rest|remainder|remaining \p{Sc}?[\d.,]+)(?: (?:by|on \w+) card)?$",
        );
        let [first, part, second] = plainly.captures(sentence)?.extract().1;
        let part = Amount(numbers(part).first()?.value);
        Some(vec![self.payment(first, part)?, self.payment(second, Amount::default())?])
    }

    fn payment(&self, who: &str, amount: Amount) -> Option<Payment> {
        let place = self.person_called(who)?;
        Some(Payment { who: self.people[place].clone(), amount })
    }
}

/// Writes each way to say that somebody paid the whole bill as "paid".
pub fn with_plain_paying(said: &str) -> String {
    let idioms = vec![
        (
            pattern!(
                r"\b(?:it|this|everything|the (?:whole )?\w+) (?:all )?(?:went|was|is) on ((?:my|\w+['’]s) (?:card|visa|amex))"
            ),
            "all on $1",
        ),
        (
            pattern!(r"\ball on my (?:card|visa|amex)|\bthe (?:card|visa|amex) (?:is|was) mine"),
            "I paid",
        ),
        (
            pattern!(
                r"(?m)(^|\. )(?:the \w+ was )?paid by (\w+)|\b(\w+)['’]s card was (?:used|charged)"
            ),
            "$1$2$3 paid",
        ),
        (pattern!(r"\ball on (\w+)['’]s (?:card|visa|amex)"), "$1 paid"),
        (pattern!(r"\bthe (?:card|visa|amex) (?:is|was) (\w+)['’]s"), "$1 paid"),
        (
            pattern!(
                r"\bput (?:it|it all|everything|the (?:whole )?\w+) on (?:my|his|her) (?:\w+ )?(?:card|visa|amex)"
            ),
            "paid",
        ),
        (pattern!(r"(?m)(?:['’][sm]| is| am) paying *([.!,]|$)"), " paid$1"),
        (
            pattern!(
                r"\b(?:paid(?: for)?|picked up|got|grabbed|covered|settled|footed) the (?:whole )?(?:bill|check|tab|thing|lot)\b",
                r"|\bpaid (?:the restaurant|(?:for )?(?:it all|all of it|it|everything|everyone|all of us))\b",
            ),
            "paid",
        ),
        (pattern!(r"\b(?:amount|total) paid\b"), "total"),
        // Neither a treat nor settling up is a payment to the restaurant.
        (
            pattern!(r"\bpay \w+ back\b|\b(?:who (?:\w+ )?pays? wh\w+|paying for|pays nothing)\b"),
            "covers",
        ),
    ];
    rewritten(said, idioms)
}
