//! Writes signs, prices and set phrases as single words.

use regex::{Captures, Regex};

use crate::judge::mentions::in_figures;
use crate::text::pattern;

pub fn simplified(sentence: &str, table_size: usize) -> String {
    let group = pattern!(
        r"\b(?:all (?:of )?)?(?:the )?(?<size>\d+) of (?:us|them)\b|\b(?:all|between the) (?<all>\d+)\b",
    );
    let whole_table = |found: &Captures| {
        let is_all = found.extract::<1>().1[0].parse() == Ok(table_size);
        if is_all { " everyone " } else { " somebody " }
    };
    let text = rewritten(&in_figures(sentence), [of_money(), of_people(), of_eating()].concat());
    group.replace_all(&text, whole_table).replace(['&', '+'], " and ").replace(',', " comma ")
}

/// Each phrase with the words that take its place. A later one sees what the earlier ones wrote.
type Idioms = Vec<(&'static Regex, &'static str)>;

pub fn rewritten(text: &str, idioms: Idioms) -> String {
    let mut text = text.to_owned();
    for (phrase, words) in idioms {
        text = phrase.replace_all(&text, words).into_owned();
    }
    text
}

fn of_money() -> Idioms {
    let price = pattern!(
        r"(?:\b\p{L}{1,2}\$|\p{Sc}|\b(?:rm?|rs|aed|chf|eur|usd|gbp)) ?\d+(?:[.,]\d+)*|\d+(?:[.,]\d+)* ?",
        r"(?:\p{Sc}|(?:dollars|bucks|euros?|pounds|quid|pesos|rupees|yen|francs|kr\w*|zł|won|baht|lira|rand)\b)",
        r"|\d+(?:[.,]\d+)+",
    );
    vec![
        (pattern!(r"\b(?:split|share) (?:this|it please|the bill please)\b"), " "),
        (pattern!(r"\b(?:bill|check|order|receipt|invoice|table) no\b"), " number "),
        (pattern!(r"\b(?:how much|what do(?:es)?)\b.*"), " "),
        (
            pattern!(
                r"\b(?:meal|share|part|dinner|lunch|his|hers) is on\b|\bsplitting h(?:is|er) (?:part|share)"
            ),
            " treat ",
        ),
        (pattern!(r"[\d.,]*\d ?%"), " percent "),
        (price, " price "),
        (pattern!(r"\b\d+ (?:a|per) (?:glass|bottle|pint|can|plate)\b"), " price "),
        (pattern!(r"\bprice\W* (?:each|apiece|a piece|a \w+$|per \w+)"), " price "),
        (pattern!(r"\b(?:put (?:in|down|it)|chipped in|picked up the)\b"), " paid "),
    ]
}

fn of_people() -> Idioms {
    vec![
        (pattern!(r"\bsa(?:ys|id) (?:that )?s?he\b"), " "),
        (pattern!(r"\b(?:the others|(?:everyone|everybody) else|the rest of us)\b"), " others "),
        (
            pattern!(r"\b(?:(?:all|both) of (?:us|them)|(?:we|us) all|the (?:whole )?table)\b"),
            " everyone ",
        ),
        (pattern!(r"\b(?:each of us|everyone each)\b"), " everyone each "),
        (pattern!(r"\b(?:by|for|between|among) all\b *(?:$|,)"), " everyone, "),
        (pattern!(r"\b(?:(?:on|to|for) \w+ own|(?:all )?(?:to|by) \w+self)\b"), " "),
    ]
}

fn of_eating() -> Idioms {
    vec![
        (
            pattern!(r"\b(?:went|go) (?:halves|halfsies)(?: on)?\b|\bwent between\b|\bpicked at\b"),
            " shared ",
        ),
        (pattern!(r"\b(?:went (?:for|with)|opted for) (the|an?)\b"), " had $1 "),
        (pattern!(r"\b(?:all|both) (?:of )?the\b"), " the "),
        (pattern!(r"\b(\p{L})&(\p{L})\b"), "$1$2"),
        (pattern!(r"\beverything else\b"), " everything "),
        (pattern!(r"\(one (?:each|apiece)\)|\bone per person\b|, one each$"), " each "),
        (pattern!(r"\beveryone +had some(?: of)?\b"), " everyone shared "),
        (pattern!(r",? (?:half each|half and half|50/50)\W*$|\bas well\b"), " "),
        (pattern!(r"\b(had|and) the other *(,|$)"), " $1 1$2"),
        (pattern!(r"\b(had|and) the other\b"), " $1 "),
        (
            pattern!(r"(?:,|\band) +(everyone|we) +(?:ate|shared|split) (?:it|them|those) *(,|$)"),
            " $1 shared$2",
        ),
    ]
}
